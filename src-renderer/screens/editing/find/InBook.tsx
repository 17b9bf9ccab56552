import { keepPreviousData } from '@tanstack/react-query'
import { Fragment, useState } from 'react'
import type { EntryHit, Hit } from '@shared/contract/search'
import type { Query } from '@shared/prose/finder'
import { act, useAction } from '../../../app/actions'
import { call } from '../../../app/bridge'
import { showView } from '../../../app/navigation'
import { useWork } from '../../../app/open-work'
import { useRead } from '../../../app/queries'
import { reportUndo } from '../../../app/undo'
import { useTranslation } from '../../../i18n'
import { Button } from '../../../ui/Button'
import { Segments } from '../../../ui/Segments'
import { OpenJobs } from '../../jobs/OpenJobs'
import { showBible, type BiblePart } from '../../links/to-bible'
import { Excerpt } from '../Excerpt'
import { useEntryName } from '../PlaceLists'
import { useFind } from './find-state'
import { ReplaceDialog } from './ReplaceDialog'

const keepingPrevious = { placeholderData: keepPreviousData, gcTime: 0 }
const pageSize = 60
const biblePartOf: Partial<Record<EntryHit['kind'], BiblePart>> = {
  relation: 'relations',
  event: 'events',
  note: 'notes',
}

export function LastReplacement() {
  const { t } = useTranslation()
  const { workId } = useWork()
  const { data: last } = useRead('search.lastReplacement', { workId })
  const [busy, run] = useAction()
  if (busy) return <OpenJobs kind="replace" />
  return (
    last && (
      <div className="row">
        <span className="muted one-line spacer">{t('find.last', last)}</span>
        <Button onClick={() => run(async () => reportUndo(await call('search.undo', { workId })))}>
          {t('find.undo')}
        </Button>
      </div>
    )
  )
}

export function InBook({ query }: { query: Query }) {
  const { t } = useTranslation()
  const { workId, idAt, jumpTo, headingAt } = useWork()
  const nameOf = useEntryName()
  const [part, setPart] = useState<'text' | 'entries'>('text')
  const [shown, setShown] = useState({ query, limit: pageSize })
  const [previewing, setPreviewing] = useState(false)
  const [chosen, setChosen] = useState<Hit>()
  const limit = shown.query === query ? shown.limit : pageSize
  const { data: text } = useRead('search.text', { workId, ...query, limit }, keepingPrevious)
  const { data: entries } = useRead(
    'search.entries',
    { workId, ...query, limit },
    { ...keepingPrevious, enabled: text !== undefined },
  )
  if (!text) return null

  function openHit(hit: Hit): void {
    setChosen(hit)
    useFind.setState({ wanted: { chapterId: idAt(hit.position) ?? '', nth: hit.nth } })
    jumpTo(hit.position)
  }
  function openEntry({ kind, entityId, position }: EntryHit): void {
    if (kind === 'thread') showView('threads')
    else if (kind === 'outline') showView('planning')
    else if (['title', 'volume', 'digest'].includes(kind)) jumpTo(position)
    else showBible(biblePartOf[kind] ?? 'entries', { entityId, asOf: null })
  }
  const left = part === 'text' ? text.total - text.hits.length : entries ? entries.entries - entries.hits.length : 0
  return (
    <>
      <Segments
        label={t('find.parts')}
        value={part}
        options={[
          ['text', t('find.inText', { count: text.total })],
          ['entries', t('find.inEntries', { count: entries?.total ?? 0 })],
        ]}
        onChange={setPart}
      />
      <div className="row">
        <span className="spacer muted" role="status">
          {t('find.inChapters', { count: text.chapters })}
        </span>
        <Button disabled={text.total + (entries?.total ?? 0) === 0} onClick={() => act(() => setPreviewing(true))}>
          {t('find.replaceInBook')}
        </Button>
      </div>
      <div className="hits">
        {part === 'text'
          ? text.hits.map((hit) => (
              <Fragment key={`${hit.position} ${hit.nth}`}>
                {hit.nth === 0 && <h2 className="one-line">{headingAt(hit.position)}</h2>}
                <button
                  aria-current={hit.position === chosen?.position && hit.nth === chosen.nth}
                  onClick={() => openHit(hit)}
                >
                  <Excerpt words={hit} />
                </button>
              </Fragment>
            ))
          : entries?.hits.map((hit) => (
              <button key={hit.key} onClick={() => openEntry(hit)}>
                <small className="muted">{nameOf(hit)}</small>
                <Excerpt words={hit} />
              </button>
            ))}
        {left > 0 && (
          <Button kind="quiet" onClick={() => setShown({ query, limit: limit * 3 })}>
            {t('bible.more', { count: left })}
          </Button>
        )}
      </div>
      {previewing && <ReplaceDialog query={query} onClose={() => setPreviewing(false)} />}
    </>
  )
}
