#!/usr/bin/env node
/** The `assay` command. Each subcommand loads its machinery only when it runs, so that start-up stays quick. */

import { createRequire } from "node:module";
import { Command } from "commander";
import { printable } from "../core/text.js";
import { COMMANDS, type Commands } from "./commands.js";
import { exitCodeOf, surviveLostOutput } from "./exit.js";

async function addCommands(parent: Command, commands: Commands, words: readonly string[]): Promise<void> {
  for (const [name, entry] of Object.entries(commands)) {
    const command = parent.command(name).description(entry.description);
    for (const [argument, help] of Object.entries(entry.arguments ?? {})) command.argument(argument, help);
    const isNamed = words.includes(name);
    await addCommands(command, entry.commands ?? {}, isNamed ? words : []);
    // Commander's hook before a subcommand would miss `assay help learn`.
    if (!entry.load || !isNamed) continue;
    const [{ flags, run }, { addFlags }] = await Promise.all([entry.load(), import("./flags.js")]);
    const typed = addFlags(command, flags);
    command.action(() => run(...command.processedArgs, typed()));
  }
}

const { version, description } = createRequire(import.meta.url)("../../package.json");
const program = new Command("assay").description(description).version(version).exitOverride();
program.showHelpAfterError("Add --help to see what the command takes.");
// By itself, commander leaves out "[options]" where none has been loaded.
program.configureHelp({
  subcommandTerm: (command) => (command.commands.length > 0 ? command.name() : `${command.name()} ${command.usage()}`),
});

program.configureOutput({ outputError: (text, write) => write(printable(text)) });
surviveLostOutput();

try {
  await addCommands(program, COMMANDS, process.argv);
  await program.parseAsync();
} catch (error) {
  process.exitCode = exitCodeOf(error);
}
