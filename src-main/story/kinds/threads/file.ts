import type { BibleFile } from '@shared/contract/bible-file'
import { invalid } from '@shared/errors'
import { groupBy } from '@shared/group-by'
import { inStoryOrder, standing } from '../../memory/stamps'
import type { FileReader, FileWriter } from '../file'
import type { Filed } from '../kind'
import { addStep, plantThread, setNeeds } from './threads'
import { windowOf } from './windows'

async function exportThreads(writer: FileWriter): Promise<BibleFile['threads']> {
  const { order } = writer.known
  const threads = await writer.rows('threads')
  const steps = groupBy((await writer.rows('threadSteps')).sort(inStoryOrder(order)), ({ threadId }) => threadId)
  return threads.map((thread) => {
    const { id, title, note, payoff, importance, entityIds, needs } = thread
    const own = steps.get(id) ?? []
    const scheduled = own.findLast(({ step }) => step === 'scheduled')
    return {
      ...{ title, note, payoff, importance, planted: writer.at(thread), quote: writer.quoteOf(thread) },
      due: scheduled && windowOf(order, scheduled),
      entities: entityIds.flatMap((entityId) => writer.nameOf(entityId) ?? []),
      needs: threads.filter((other) => needs.includes(other.id)).map((other) => other.title),
      steps: own
        .filter(({ step }) => step !== 'scheduled')
        .map((row) => ({
          chapter: order.positionOf(row.chapterId),
          note: row.note,
          quote: writer.quoteOf(row),
          postponesTo: windowOf(order, row),
          closes: row.step === 'closed' || undefined,
          abandons: row.step === 'abandoned' || undefined,
        })),
    }
  })
}

async function importThreads(reader: FileReader, { threads }: BibleFile): Promise<number> {
  const { tx, workId } = reader
  const called = await reader.entities()
  const had = await standing(tx, workId, 'threads')
  const ids = new Map(had.map(({ title, id }) => [title, id]))
  const planted = new Map<string, string[]>()
  for (const { planted: position, quote, entities, steps, needs, ...thread } of threads) {
    const stamp = await reader.quoted(position, quote)
    if (had.some(({ title, chapterId }) => title === thread.title && chapterId === stamp.chapterId)) continue
    const { id: threadId } = await plantThread(
      tx,
      workId,
      { ...thread, entityIds: entities.map((name) => called(name).id) },
      stamp,
    )
    ids.set(thread.title, threadId)
    planted.set(threadId, needs)
    for (const { chapter, note, closes, abandons, postponesTo: due, ...rest } of steps) {
      const step = closes ? 'closed' : abandons ? 'abandoned' : due ? 'postponed' : 'touched'
      await addStep(
        tx,
        workId,
        { threadId, step, note, due: step === 'postponed' ? due : undefined },
        await reader.quoted(chapter, rest.quote),
      )
    }
  }
  for (const [threadId, titles] of planted) {
    const missing = titles.find((title) => !ids.has(title))
    if (missing)
      throw invalid('unknown_name', `The file names the thread "${missing}", which the work lacks.`, { name: missing })
    const needs = titles.flatMap((title) => ids.get(title) ?? [])
    if (needs.length > 0) await setNeeds(tx, workId, threadId, needs)
  }
  return planted.size
}

/** A file lists each thread with its steps. */
export const file: Filed<'threads'> = {
  export: async (writer) => ({ threads: await exportThreads(writer) }),
  import: importThreads,
  namesIn: ({ threads }) => threads.flatMap(({ entities }) => entities),
  page: ({ threads }, page) => [
    {
      title: page.say('伏笔', 'Threads'),
      parts: threads.map(({ title, planted, note, payoff, due, steps }) => ({
        title: page.dated(title, planted),
        lines: [
          note,
          page.labelled(page.say('打算这样回收', 'planned payoff'), payoff),
          due && page.dated(page.say('回收期', 'due'), ...due),
          ...steps.map(({ chapter, note, closes, abandons, postponesTo }) => {
            const outcome =
              (closes && page.say('已回收', 'paid off')) ??
              (abandons && page.say('已放弃', 'abandoned')) ??
              (postponesTo && page.dated(page.say('推迟到', 'postponed to'), ...postponesTo))
            return [page.nameAt(chapter), outcome, note].filter(Boolean).join(' · ')
          }),
        ],
      })),
    },
  ],
}
