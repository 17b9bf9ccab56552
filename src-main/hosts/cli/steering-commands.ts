import type { Command } from 'commander'
import type { Run } from './program'

export function addSteeringCommands(program: Command, run: Run): void {}
