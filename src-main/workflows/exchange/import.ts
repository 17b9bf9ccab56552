import { parse } from 'node:path'
import type { HandlersOf } from '@shared/contract'
import { assertImportable } from '@shared/contract/exchange'
import { runJob } from '../../store/jobs'
import { appendChapters } from '../../story/manuscript/chapters'
import { numbered } from '../../story/manuscript/order'
import { createWork } from '../../story/manuscript/works'
import type { RunOffThread } from '../off-thread'
import type { Services } from '../services'
import type { Manuscript } from './read-manuscript'

function summaryOf({ chapters }: Manuscript) {
  let volume: string | null = null
  return numbered(chapters).map(({ position, kind, number, opensVolume, title, text }) => {
    volume = opensVolume ?? volume
    return { position, kind, number, volume, title, length: text?.length ?? 0 }
  })
}

export function importHandlers(services: Services, offThread: RunOffThread): HandlersOf<'import'> {
  return {
    'import.text': ({ fileName, base64, title = parse(fileName).name, dryRun }) =>
      runJob(services, { kind: 'import', label: title }, async ({ signal, progress }) => {
        assertImportable(Buffer.byteLength(base64, 'base64'))
        const manuscript = await offThread('readManuscript', base64, signal)
        const { language, chapterUnit, chapters, warnings } = manuscript
        const result = { chapters: summaryOf(manuscript), warnings }
        if (dryRun) return { work: null, ...result }

        const { id } = await createWork(services.store, { title, language, chapterUnit }, (tx, work) =>
          appendChapters(tx, work.id, chapters, (done) => progress(done, chapters.length)),
        )
        return { work: { id, title }, ...result }
      }),
  }
}
