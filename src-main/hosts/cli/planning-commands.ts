import type { Command } from 'commander'
import type { Run } from './program'

export function addPlanningCommands(program: Command, run: Run): void {}
