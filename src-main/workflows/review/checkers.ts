import type { Checker } from '@shared/contract/review'
import type { Agent, StructuredAgent } from '../../agents/agent'
import { continuity, extractor, paceChecker, styleAuditor, threadAnalyst, type Brief } from '../../agents/built-in'
import type { AgentRunner, Task } from '../../agents/runner'
import { readExtraction, readThreads } from './read-memory'
import { readContinuity, readPace, readStyle } from './read-remarks'
import type { Grounds, Reading } from './reading'

interface CheckStep {
  agent: Agent<Brief>
  /** Calls the model, and returns what holds its answer against the text. */
  ask: (runner: AgentRunner, task: Task<Brief>) => Promise<(grounds: Grounds) => Reading | Promise<Reading>>
}

function step<Output>(
  agent: StructuredAgent<Brief, Output>,
  read: (grounds: Grounds, output: Output) => Reading | Promise<Reading>,
): CheckStep {
  return {
    agent,
    async ask(runner, task) {
      const output = await runner.ask(agent, task)
      return (grounds) => read(grounds, output)
    },
  }
}

export const checkSteps: Record<Checker, CheckStep> = {
  continuity: step(continuity, readContinuity),
  threads: step(threadAnalyst, readThreads),
  style: step(styleAuditor, readStyle),
  pace: step(paceChecker, readPace),
  extractor: step(extractor, readExtraction),
}
