import type { Command } from 'commander'
import type { Run } from './program'

export function addSafetyCommands(program: Command, run: Run): void {}
