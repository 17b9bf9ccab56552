import type { Checker } from '@shared/contract/review'
import type { Block } from '@shared/prose/document'
import type { StructuredAgent } from '../../agents/agent'
import { continuity, extractor, paceChecker, styleAuditor, threadAnalyst, type Brief } from '../../agents/built-in'
import { panelQuestions, type PanelOptions, type PanelQuestion } from '../../agents/questions'

import type { Session } from '../../store/store'
import type { Context } from '../context/assemble'
import { assignmentOf } from '../context/assignment'
import { askContinuity, type CheckRun } from './continuity'
import { missedThreads } from './missed-threads'
import { readExtraction } from '../proposals/read-memory'
import { readThreads } from '../proposals/read-threads'
import { readPace } from './read-pace'
import { readStyle } from './read-remarks'
import { type CheckedText } from '../proposals/quoted'
import { withCall, type Reading } from './reading'

interface CheckStep {
  agent: StructuredAgent<Brief, unknown>
  /** Calls the model, and returns what holds its answer against the text. */
  ask: (checkRun: CheckRun) => Promise<(session: Session, blocks: readonly Block[]) => Reading | Promise<Reading>>
}

function step<Output>(
  agent: StructuredAgent<Brief, Output>,
  read: (checked: CheckedText, output: Output) => Reading | Promise<Reading>,
): CheckStep {
  return {
    agent,
    async ask({ panel, context, run }) {
      const output = await panel(agent)
      return async (session, blocks) => {
        const { findings, ...reading } = await read({ session, context, blocks }, output)
        return { ...reading, findings: findings && (await withCall(session, run, [agent.name, 'economy'], findings)) }
      }
    },
  }
}

export const checkSteps: Record<Checker, CheckStep> = {
  continuity: { agent: continuity, ask: askContinuity },
  threads: step(threadAnalyst, async (checked, output) => {
    const reading = await readThreads(checked, output)
    return { ...reading, findings: await missedThreads(checked, reading.proposals ?? []) }
  }),
  style: step(styleAuditor, readStyle),
  pace: step(paceChecker, readPace),
  extractor: step(extractor, readExtraction),
}

/** The calls of a check. Unless `economy` is given, the work's own setting holds. */
export function checkQuestions(
  session: Session,
  context: Context,
  chosen: readonly Checker[],
  { economy = context.work.economy, writtenBy }: PanelOptions,
): Promise<PanelQuestion<Brief>[]> {
  const agents = chosen.map((checker) => checkSteps[checker].agent)
  return panelQuestions(session, context.work.id, agents, assignmentOf(context), { economy, writtenBy })
}
