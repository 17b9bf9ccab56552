import type { MemoryChange } from '@shared/contract/proposals'
import { dayOf } from '@shared/days'
import { estimateTokens } from '@shared/prose/text'
import { reviewerNames } from '@shared/reviewers'
import type { AgentQuestion } from '../../../src-main/agents/questions'
import { promptRecord } from '../../../src-main/ledger/calls'
import { recordDecision } from '../../../src-main/ledger/decisions'
import { endRun, startRun, type Run } from '../../../src-main/ledger/runs'
import { keepingTexts } from '../../../src-main/ledger/texts'
import { hashOf, newId } from '../../../src-main/store/ids'
import type { Tx } from '../../../src-main/store/store'
import { createCandidate, type CandidateRef, type CandidateRow } from '../../../src-main/story/candidates/candidates'
import { textOf, type ChapterRef } from '../../../src-main/story/manuscript/texts'
import { keepVersion } from '../../../src-main/story/manuscript/versions'
import { planOf } from '../../../src-main/story/outline/plans'
import { assemble, type Context } from '../../../src-main/workflows/context/assemble'
import { contextForLedger } from '../../../src-main/workflows/context/assignment'
import { writerQuestions } from '../../../src-main/workflows/drafting/questions'
import { putFindings, subjectOf } from '../../../src-main/workflows/review/findings/findings'
import { recordCheck, recordJudgments } from '../../../src-main/workflows/review/history'
import { checkQuestions } from '../../../src-main/workflows/review/check'
import type { StoryChapter } from './story'

// What the chapter loop leaves behind, written without its waiting and its many small transactions. The contexts, the
// prompts and the seals are the product's own.

const later = (seconds: number) => new Date(Date.now() + seconds * 1000).toISOString()

const openRun = (tx: Tx, ref: CandidateRef, trigger: 'draft' | 'check' | 'accept', context?: Context) =>
  startRun(
    tx,
    { ...ref, trigger, startedAt: later(trigger === 'accept' ? 0 : -60) },
    context && contextForLedger(context),
  )

async function recordCalls(tx: Tx, run: Run, questions: readonly AgentQuestion[], replies: Record<string, string>) {
  const { id: runId, workId } = run
  const texts: string[] = []
  const rows = questions.map(({ agent, promptVersion, tier, turns, shape }, at) => {
    const [id, reply] = [newId('call'), replies[agent] ?? '']
    const { prompt, pieces } = promptRecord(turns, shape ? JSON.stringify((shape.shared ?? shape.own).json) : null)
    texts.push(...pieces, reply)
    const [inputTokens, outputTokens] = [pieces.join('').length, estimateTokens(reply)]
    const cachedTokens = agent === 'writer' ? 0 : Math.round(inputTokens * 0.8)
    const costMicros = (inputTokens - cachedTokens) * 2 + outputTokens * 8
    return {
      start: {
        ...{ id, workId, runId, agent, promptVersion, tier, prompt, quotedMicros: costMicros, fellBack: false },
        ...{ provider: 'earlier', requestedModel: tier, currency: 'CNY' as const, startedAt: later(at - 59) },
      },
      end: {
        ...{ callId: id, workId, actualModel: tier, finishReason: 'stop', replyHash: hashOf(reply) },
        ...{ inputTokens, cachedTokens, outputTokens, costMicros, endedAt: later(at - 20) },
      },
    }
  })
  await (
    await keepingTexts(tx, workId, texts)
  )
    .insertInto('calls')
    .values(rows.map(({ start }) => start))
    .execute()
  await tx.db
    .insertInto('callEnds')
    .values(rows.map(({ end }) => end))
    .execute()
}

/** Stores what the reviewers made of a chapter, and gives their replies. */
async function recordReviews(tx: Tx, candidate: CandidateRow, chapter: StoryChapter): Promise<Record<string, string>> {
  const { id: candidateId, workId, chapterId } = candidate
  const { position, facts, digest } = chapter
  const beats = position % 3 === 0 ? [{ kind: 'payoff', at: 0.7, quote: chapter.quoteAt(0.7) }] : []
  const summaries: Record<string, object> = {
    style: { score: 70 + (position % 25) },
    pace: { hook: position % 4 > 0, tension: [3, 4 + (position % 4), 8], beats, padding: 0 },
  }
  const reviews = reviewerNames.map((agent) => ({
    ...{ workId, candidateId, agent, state: 'done' as const, readIds: [candidateId], memoryHash: hashOf(digest) },
    summary: JSON.stringify({ ...summaries[agent], dropped: 0 }),
  }))
  await tx.db.insertInto('reviews').values(reviews).execute()

  const findings = [0.15, 0.45, 0.65].map((share) => ({
    ...{ kind: 'telling', quote: chapter.quoteAt(share), message: chapter.beats, fix: null },
    ...{ against: null, blocking: false, places: [] },
  }))
  await putFindings(tx, subjectOf(candidate), 'style', findings)

  const changes = facts.map(({ entity, field, value, quote }): { change: MemoryChange; quote: string | null } => ({
    change: {
      kind: 'fact',
      entity,
      entityType: 'character',
      field,
      op: 'set',
      value,
      label: field,
      text: value,
      before: null,
    },
    quote,
  }))
  changes.push({ change: { kind: 'digest', text: digest }, quote: null })
  const proposals = changes.map(({ change, quote }) => ({
    ...{ id: newId('proposal'), workId, chapterId, candidateId, change: JSON.stringify(change), quote },
    ...({ agent: 'extractor', risk: 'low', state: 'confirmed', readHash: quote && hashOf(quote) } as const),
  }))
  await tx.db.insertInto('proposals').values(proposals).execute()
  await recordCheck(tx, candidate)

  const answers = { ...summaries, style: { findings }, extractor: { digest, facts } }
  return Object.fromEntries(reviewerNames.map((agent) => [agent, JSON.stringify(Reflect.get(answers, agent) ?? {})]))
}

async function recordAccept(tx: Tx, ref: ChapterRef, candidate: CandidateRow): Promise<void> {
  const { id: candidateId, workId, chapterId } = candidate
  const grounds = { commandId: candidateId, planId: (await planOf(tx, ref)).id }
  const decisionId = await recordDecision(tx, 'accept', candidate, grounds)
  const run = await openRun(tx, { ...ref, candidateId }, 'accept')
  await recordJudgments(tx, run, candidate, [])
  await endRun(tx, run, null, decisionId)
  const replaced = JSON.stringify({ type: 'doc', content: [{ type: 'paragraph', attrs: { id: 'blank' } }] })
  await tx.db
    .insertInto('accepts')
    .values({ decisionId, workId, candidateId, chapterIds: [chapterId], replaced, wasAccepted: false })
    .execute()
  await keepVersion(tx, await textOf(tx, ref), 'accept', decisionId)
  await tx.db
    .insertInto('dailyOutput')
    .values({ workId, day: dayOf(new Date()), written: 0, generated: candidate.text.length })
    .onConflict((conflict) => conflict.doNothing())
    .execute()
}

/** Makes it so that the chapter was drafted, checked and accepted just now. */
export async function recordHistory(tx: Tx, subject: CandidateRef, chapter: StoryChapter): Promise<void> {
  const { candidateId: id, ...ref } = subject
  const { text } = chapter
  const blank = { ...ref, revision: 0, doc: { type: 'doc' as const, content: [] }, plain: '', hash: hashOf('') }
  const fields = { id, text, state: 'accepted' as const, model: 'writer', steering: '{}', createdAt: later(-60) }
  const candidate = await createCandidate(tx, 'model', blank, fields)

  const forDraft = await assemble(tx, ref)
  const draft = await openRun(tx, subject, 'draft', forDraft)
  await recordCalls(tx, draft, await writerQuestions(tx, forDraft), { writer: text })
  await endRun(tx, draft, null)

  const forCheck = await assemble(tx, { ...ref, draft: text })
  const check = await openRun(tx, subject, 'check', forCheck)
  const replies = await recordReviews(tx, candidate, chapter)
  await recordCalls(tx, check, await checkQuestions(tx, forCheck, reviewerNames, {}), replies)
  await recordJudgments(tx, check, candidate, reviewerNames)
  await endRun(tx, check, null)

  await recordAccept(tx, ref, candidate)
}
