//! Tells a host's one-shot run, such as `gemini -p`, from a session with a person in it. These hosts say nothing of it
//! over MCP, so their command line is read. In doubt a person is there.

use crate::system::Process;

/// As much of a host's command line as shows a one-shot run.
pub struct CommandLine {
    /// The name of its program or script without an ending, or of its npm package.
    pub programs: &'static [&'static str],
    /// Any of these flags makes a run one-shot.
    pub one_shot: &'static [&'static str],
    /// Unless one of these is there too.
    pub interactive: &'static [&'static str],
    /// Whether a first argument that is no flag makes it one-shot.
    pub is_one_shot_word: fn(&str) -> bool,
    /// Whether it takes a redirected standard input for the prompt of a one-shot run.
    pub reads_prompt: bool,
}

/// Flags that may come before the first word. After any other it is unknown whether a word is that flag's value.
const SWITCHES: &[&str] = &["-y", "--yolo", "-d", "--debug", "-c", "--continue", "--print-logs", "--pure", "--auto"];
const FLAGS_WITH_A_VALUE: &[&str] = &["-m", "--model", "-o", "--output-format", "--approval-mode", "--log-level"];

/// A launcher such as npx may stand between the host and us, but no more than that.
const NEAREST: usize = 4;

impl CommandLine {
    pub fn is_unattended(&self, ancestors: &[Process]) -> bool {
        let host = ancestors.iter().take(NEAREST).find_map(|process| Some((process, self.arguments(process)?)));
        let Some((process, arguments)) = host else { return false };
        let mut flags = arguments.iter().take_while(|word| *word != "--").filter_map(|word| word.split('=').next());
        if flags.clone().any(|flag| self.interactive.contains(&flag)) {
            return false;
        }
        if flags.any(|flag| self.one_shot.contains(&flag)) {
            return true;
        }
        let mut words = arguments.iter().map(String::as_str);
        while let Some(word) = words.next() {
            match word {
                _ if FLAGS_WITH_A_VALUE.contains(&word) => drop(words.next()),
                _ if SWITCHES.contains(&word) => {}
                _ if word.split_once('=').is_some_and(|(flag, _)| FLAGS_WITH_A_VALUE.contains(&flag)) => {}
                _ => return !word.starts_with('-') && (self.is_one_shot_word)(word),
            }
        }
        self.reads_prompt && process.input_is_redirected
    }

    /// What follows the host's name, if this process is the host: by itself, or as the script of Node or Bun.
    fn arguments<'a>(&self, Process { words, .. }: &'a Process) -> Option<&'a [String]> {
        let is_host = |place: &usize| {
            let file = words[*place].rsplit('/').next().unwrap_or_default().trim_start_matches('.');
            let is_in_package =
                |name| words[*place].contains("/node_modules/") && words[*place].contains(&format!("/{name}/"));
            self.programs.iter().any(|name| file.split('.').next() == Some(name) || is_in_package(name))
        };
        let program_and_script = (0..words.len()).filter(|place| !words[*place].starts_with('-')).take(2);
        program_and_script.into_iter().find(is_host).map(|place| &words[place + 1..])
    }
}

#[cfg(test)]
mod tests {
    use super::super::known_clients::row_of;
    use super::*;

    fn is_unattended(client: &str, lines: &[&str], input_is_redirected: bool) -> bool {
        let process =
            |line: &&str| Process { words: shlex::split(line).unwrap(), input_is_redirected, ..Process::default() };
        row_of(client, false)
            .command_line
            .as_ref()
            .unwrap()
            .is_unattended(&lines.iter().map(process).collect::<Vec<_>>())
    }

    #[test]
    fn one_shot_runs_are_unattended() {
        for (client, line) in [
            ("gemini-cli", "node --max-old-space-size=9 /usr/bin/gemini -p go"),
            ("gemini-cli", "node /lib/node_modules/@google/gemini-cli/dist/index.js --sandbox --prompt=go"),
            ("qwen-cli", "node --expose-gc /lib/node_modules/@qwen-code/qwen-code/cli.js -y -m x 'fix it'"),
            ("opencode", "/home/a/.opencode/bin/opencode --log-level=WARN run go"),
            ("copilot-cli", "copilot --allow-all-tools -p go"),
            ("omp-coding-agent", "bun /home/a/.bun/bin/omp --print go"),
        ] {
            assert!(is_unattended(client, &["sh -c ask-user-more", "npm exec ask-user-more", line], false), "{line}");
        }
    }

    #[test]
    fn sessions_and_servers_have_a_person() {
        for (client, line) in [
            ("gemini-cli", "node /usr/bin/gemini 'fix it'"),
            ("gemini-cli", "node /usr/bin/gemini -i run mkdir -p here"),
            ("qwen-cli", "node /usr/bin/qwen --resume 1234"),
            ("qwen-cli", "node /usr/bin/qwen serve"),
            ("opencode", "opencode --prompt run"),
            ("opencode", "opencode run --interactive"),
            ("copilot-cli", "npx -p ask-user-more"),
        ] {
            assert!(!is_unattended(client, &[line], false), "{line}");
        }
    }

    #[test]
    fn only_the_nearest_host_counts() {
        assert!(!is_unattended("gemini-cli", &["gemini", "tmux", "gemini -p go"], false));
    }

    #[test]
    fn a_piped_prompt_is_unattended_and_an_editors_pipe_is_not() {
        assert!(is_unattended("gemini-cli", &["node /usr/bin/gemini -y"], true));
        assert!(!is_unattended("gemini-cli", &["node /usr/bin/gemini --acp"], true));
        assert!(!is_unattended("opencode", &["opencode acp"], true));
    }
}
