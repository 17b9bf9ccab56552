import type { Command } from 'commander'
import type { Run } from './program'

export function addCraftCommands(program: Command, run: Run): void {}
