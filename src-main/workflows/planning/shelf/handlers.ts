import type { HandlersOf } from '@shared/contract'
import { assertFilesImportable } from '@shared/contract/files'
import { found } from '@shared/errors'
import { countLength, detectLanguage } from '@shared/prose/text'
import { sum } from '@shared/sum'
import {
  activateVersion,
  bind,
  boundTo,
  listShelf,
  setRemoved,
  shelve,
  type Reference,
} from '../../../story/shelf/items'
import { patternHandlers } from '../../../story/shelf/patterns'
import { searchShelf } from '../../../story/shelf/retrieval'
import type { Source } from '../../files/read/source'
import { sectionsOf } from '../../files/sections'
import type { Services } from '../../services'
import { studyHandlers } from './study'

const searchHits = 30
/** A text with no chapters that is shorter than this is a note. */
const longestNote = 20_000

function referenceOf(source: Source, title: string): Reference {
  const { lines, language } = source
  const sections = sectionsOf(source).map(({ at, from, to, kind, opensVolume }) => ({
    heading: [opensVolume && opensVolume.at < at && opensVolume.title, at < from && lines[at]?.text]
      .filter(Boolean)
      .join(' · '),
    front: kind === 'front',
    text: lines
      .slice(from, to)
      .map(({ text }) => text)
      .join('\n'),
  }))
  const length = sum(source.lengths)
  return { title, language, length, sections, kind: sections.length === 1 && length < longestNote ? 'note' : 'book' }
}

export function shelfHandlers(services: Services): HandlersOf<'shelf' | 'patterns'> {
  const { store, jobs, offThread } = services
  return {
    ...patternHandlers(store),
    ...studyHandlers(services),

    'shelf.list': ({ workId }) => listShelf(store, workId),

    'shelf.import': ({ files, encoding, title, ...into }) =>
      jobs.run({ kind: 'import', label: title ?? files[0]?.name ?? '' }, async ({ signal }) => {
        assertFilesImportable(files)
        const source = await offThread('readSource', { files, encoding }, signal)
        return store.write(null, (tx) => shelve(tx, referenceOf(source, title ?? source.title), into))
      }),

    'shelf.writeNote'({ title, text, ...into }) {
      const language = detectLanguage(text)
      const sections = [{ heading: '', front: false, text }]
      const note = { title, kind: 'note' as const, language, length: countLength(text, language), sections }
      return store.write(null, (tx) => shelve(tx, note, into))
    },

    'shelf.activate': ({ itemId, version }) => store.write(null, (tx) => activateVersion(tx, itemId, version)),
    'shelf.setRemoved': ({ itemId, removed }) => store.write(null, (tx) => setRemoved(tx, itemId, removed)),
    'shelf.bind': ({ workId, itemId, binding }) => store.write(null, (tx) => bind(tx, workId, itemId, binding)),

    'shelf.search': async ({ workId, text }) =>
      searchShelf(store, await boundTo(store, workId).where('searchable', '=', true).execute(), text, searchHits),

    async 'shelf.read'({ workId, itemId, position }) {
      const shown = boundTo(store, workId).where('i.id', '=', itemId).where('shown', '=', true)
      const { versionId } = found(await shown.executeTakeFirst(), 'reference that is shown in this work')
      const sections = store.db.selectFrom('shelfSections').where('versionId', '=', versionId)
      const headings = await sections.select('heading').orderBy('position').execute()
      const { text } = found(
        await sections.select('text').where('position', '=', position).executeTakeFirst(),
        'section',
      )
      return { headings: headings.map(({ heading }) => heading), text }
    },
  }
}
