import type { Command } from 'commander'
import type { Run } from './program'

export function addParsingCommands(program: Command, run: Run): void {}
