import i18next from 'i18next'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { EntryHit } from '@shared/contract/search'
import type { Query } from '@shared/prose/finder'
import { call } from '../../../app/bridge'
import { useWork } from '../../../app/open-work'
import { useRead } from '../../../app/queries'
import { Dialog } from '../../../ui/Dialog'
import { Paged } from '../../../ui/Paged'
import { Tick } from '../../../ui/Tick'
import { toast } from '../../../ui/Toasts'
import { offerUndo } from '../../../ui/undo'
import { dotted } from '../../../ui/words'
import { OpenJobs } from '../../jobs/OpenJobs'
import { Excerpt } from './Excerpt'
import { useFind } from './find-state'

export async function undoReplacement(workId: string): Promise<void> {
  const { kept } = await call('search.undo', { workId })
  if (kept > 0) toast(i18next.t('find.undoneMostly', { count: kept }), { tone: 'alert' })
  else toast(i18next.t('find.undone'))
}

export function useEntryName(): (hit: EntryHit) => string {
  const { t } = useTranslation()
  const { nameAt } = useWork()
  return ({ kind, label, position }) => dotted(t(`find.kinds.${kind}`), label, position > 0 && nameAt(position))
}

/** Shows what a replacement throughout the work would change, and lets the author leave parts out. */
export function ReplaceDialog({ query, onClose }: { query: Query; onClose: () => void }) {
  const { t } = useTranslation()
  const { workId, headingAt } = useWork()
  const nameOf = useEntryName()
  const replacement = useFind((find) => find.replacement)
  const { data: chapters } = useRead('search.preview', { workId, ...query }, { gcTime: 0 })
  const { data: entries } = useRead('search.entries', { workId, ...query, limit: 1_000_000 }, { gcTime: 0 })
  const [spared, setSpared] = useState<ReadonlySet<string>>(new Set())
  if (!chapters || !entries) return null

  const groups = [
    {
      title: t('find.text'),
      rows: chapters.map((row) => ({ ...row, key: row.chapterId, name: headingAt(row.position) })),
    },
    { title: t('find.entries'), rows: entries.hits.map((hit) => ({ ...hit, name: nameOf(hit), excerpts: [hit] })) },
  ].filter(({ rows }) => rows.length > 0)
  const isTicked = ({ key, locked }: { key: string; locked: boolean }) => !locked && !spared.has(key)
  const count = groups
    .flatMap(({ rows }) => rows.map((row) => (isTicked(row) ? row.count : 0)))
    .reduce((a, b) => a + b, 0)
  function tick(rows: { key: string }[], ticked: boolean): void {
    const next = new Set(spared)
    for (const { key } of rows) next[ticked ? 'delete' : 'add'](key)
    setSpared(next)
  }
  async function run(): Promise<void> {
    const done = await call('search.replace', { workId, ...query, replacement, except: [...spared] })
    offerUndo(t('find.replaced', done), () => undoReplacement(workId))
  }

  return (
    <Dialog
      wide
      title={t(replacement ? 'find.previewTitle' : 'find.deleteTitle', { text: query.text, replacement })}
      onClose={onClose}
      submit={{ label: t('find.replaceCount', { count }), run, disabled: count === 0 }}
    >
      <p className="muted">{t('find.previewHint')}</p>
      {groups.map(({ title, rows }) => (
        <section key={title} className="stack" aria-label={title}>
          <Tick label={<strong>{title}</strong>} checked={rows.some(isTicked)} onChange={(on) => tick(rows, on)} />
          <div className="card divided scrolling replacements">
            <Paged<(typeof rows)[number]> items={rows}>
              {(row) => (
                <div key={row.key}>
                  <label className="row">
                    <input
                      type="checkbox"
                      disabled={row.locked}
                      checked={isTicked(row)}
                      onChange={({ target }) => tick([row], target.checked)}
                    />
                    <span className="one-line spacer">{row.name}</span>
                    <small className="muted">
                      {row.locked ? t('find.locked') : t('find.count', { count: row.count })}
                    </small>
                  </label>
                  {row.excerpts.map((words, at) => (
                    <Excerpt key={at} words={words} replacement={isTicked(row) ? replacement : undefined} />
                  ))}
                </div>
              )}
            </Paged>
          </div>
        </section>
      ))}
      <OpenJobs kind="replace" />
    </Dialog>
  )
}
