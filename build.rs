//! Sets the linker flags of a Node addon, and hands the version in package.json to the code.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    napi_build::setup();
    let package: serde_json::Value = serde_json::from_slice(&std::fs::read("package.json")?)?;
    let version = package["version"].as_str().ok_or("package.json has no version")?;
    println!("cargo::rustc-env=PACKAGE_VERSION={version}");
    println!("cargo::rerun-if-changed=package.json");
    Ok(())
}
