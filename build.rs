//! Sets the linker flags of a Node addon, hands the version in package.json to the code, and makes a test of each case
//! in the tables of scenarios.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    napi_build::setup();
    let package: serde_json::Value = serde_json::from_slice(&std::fs::read("package.json")?)?;
    let version = package["version"].as_str().ok_or("package.json has no version")?;
    println!("cargo::rustc-env=PACKAGE_VERSION={version}");
    println!("cargo::rerun-if-changed=package.json");
    write_tests("table", "scenarios", |case| case["name"].to_string())?;
    write_tests("typing", "cases", |case| format!("{} {}", case["form"], case["keys"]))
}

/// Each test calls `run` with the position of its case.
fn write_tests(
    table: &str,
    key: &str,
    name: impl Fn(&serde_json::Value) -> String,
) -> Result<(), Box<dyn std::error::Error>> {
    let path = format!("__test__/scenarios/{table}.json");
    println!("cargo::rerun-if-changed={path}");
    let file: serde_json::Value = serde_json::from_slice(&std::fs::read(path)?)?;
    let test = |(position, case)| {
        let name = name(case).to_lowercase();
        let words: Vec<_> =
            name.split(|it: char| !it.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
        format!("#[test] fn case_{position}_{}() {{ run({position}) }}\n", words.join("_"))
    };
    let tests: String = file[key].as_array().ok_or("the table has no cases")?.iter().enumerate().map(test).collect();
    Ok(std::fs::write(format!("{}/{table}_tests.rs", std::env::var("OUT_DIR")?), tests)?)
}
