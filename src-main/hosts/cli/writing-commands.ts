import type { Command } from 'commander'
import type { Run } from './program'

export function addWritingCommands(program: Command, run: Run): void {}
