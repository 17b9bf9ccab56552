import type { Command } from 'commander'
import type { Run } from './program'

export function addLedgerCommands(program: Command, run: Run): void {}
