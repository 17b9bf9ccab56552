import { randomUUID } from 'node:crypto'
import type { BenchWork } from '../support/bench'
import { medianTimes, sizeCells, sizeColumns, type Suite } from '../support/measure'
import { beats, connectModel } from '../support/model'

const suite: Suite = async (bench) => {
  const { call } = bench
  const model = await connectModel(bench)

  async function loop({ workId }: BenchWork, round: number): Promise<void> {
    model.newcomer = `来客${round}号`
    const ref = { workId, chapterId: (await call('chapters.create', { workId })).id }
    await call('plans.setBeats', { ...ref, beats })
    const subject = { ...ref, candidateId: (await call('drafts.write', ref)).id }
    const { reviews } = await call('review.check', subject)
    if (reviews.some(({ state }) => state !== 'done')) throw new Error('A review of the timed loop failed')
    await call('review.accept', { ...subject, commandId: randomUUID() })
  }
  const times = await medianTimes(await bench.works(), loop)
  await model.close()
  return [
    {
      title: 'The chapter loop, with an instant provider',
      columns: ['Work', ...sizeColumns],
      rows: [['New chapter, beats, draft, five checks, accept', ...sizeCells(times)]],
    },
  ]
}
export default suite
