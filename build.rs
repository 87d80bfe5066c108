//! Sets the linker flags of a Node addon, hands the version in package.json and the languages to the code, and makes a
//! test of each case in the tables of scenarios.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    napi_build::setup();
    let package: serde_json::Value = serde_json::from_slice(&std::fs::read("package.json")?)?;
    let version = package["version"].as_str().ok_or("package.json has no version")?;
    println!("cargo::rustc-env=PACKAGE_VERSION={version}");
    println!("cargo::rerun-if-changed=package.json");
    write_languages()?;
    write_tests("table", "scenarios", |case| case["name"].to_string())?;
    write_tests("typing", "cases", |case| format!("{} {}", case["form"], case["keys"]))
}

/// Each Fluent file in `src/language` is a language, and its name is the tag.
fn write_languages() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=src/language");
    let mut tags = Vec::new();
    for file in std::fs::read_dir("src/language")? {
        tags.extend(file?.file_name().to_string_lossy().strip_suffix(".ftl").map(str::to_owned));
    }
    tags.sort_by_key(|tag| (tag != "en", tag.clone()));
    let read = |tag: &String| Ok((tag.clone(), std::fs::read_to_string(format!("src/language/{tag}.ftl"))?));
    let files = tags.iter().map(read).collect::<std::io::Result<Vec<_>>>()?;
    let count = files.len();
    tags.insert(0, "auto".into());
    let code =
        format!("static FILES: [(&str, &str); {count}] = {files:?};\npub const SETTINGS: &[&str] = &{tags:?};\n");
    Ok(std::fs::write(format!("{}/languages.rs", std::env::var("OUT_DIR")?), code)?)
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
