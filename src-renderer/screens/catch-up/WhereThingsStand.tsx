import { ArrowRight, Plus } from 'lucide-react'
import { useState } from 'react'
import { useAction } from '../../app/actions'
import { call } from '../../app/bridge'
import { keptStore } from '../../app/kept'
import { goTo } from '../../app/navigation'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { useUndoCount } from '../../app/undo'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Input } from '../../ui/Field'
import { Tick } from '../../ui/Tick'
import { keepingPrevious } from '../memory/as-of'
import { CastTable, type Row } from './CastTable'
import { Step } from './Step'

const listSeparator = { zh: '、', en: '; ' }

const blank: Row = { name: '', protagonist: false, status: '', rank: '', location: '', possessions: '' }

interface Unconfirmed {
  edits: Record<string, Partial<Row>>
  added: Row[]
  closed: Record<string, boolean>
  newThreads: string[]
}
const untouched: Unconfirmed = { edits: {}, added: [], closed: {}, newThreads: [] }

/**
 * By work, what the author has typed and not confirmed. Kept outside React, so that they can leave to look things up.
 */
const useUnconfirmed = keptStore<Record<string, Unconfirmed>>('standing', {})

/**
 * The cast and the open threads as of the latest chapter, to correct and confirm. A reading fills it in around what is
 * typed.
 */
export function WhereThingsStand({ readingUnfinished }: { readingUnfinished: boolean }) {
  const { t } = useTranslation()
  const { workId, work, nameAt, idAt } = useWork()
  const standing = useRead('catchUp.standing', { workId }, keepingPrevious).data
  const unconfirmed = useUnconfirmed((all) => all[workId] ?? untouched)
  const { edits, added, closed, newThreads } = unconfirmed
  const keep = (change: Partial<Unconfirmed>) => useUnconfirmed.setState({ [workId]: { ...unconfirmed, ...change } })
  const undos = useUndoCount()
  const [confirmedAt, setConfirmedAt] = useState<number>()
  const confirmed = confirmedAt === undos
  const [busy, run] = useAction()
  if (!standing) return null

  const { position, cast, threads, proposalIds } = standing
  const rows = cast.map((each): Row => ({
    ...each,
    possessions: each.possessions.join(listSeparator[work.language]),
    ...edits[each.name],
  }))
  const edited = Object.keys({ ...edits, ...closed }).length + added.length + newThreads.length > 0
  async function confirm(): Promise<void> {
    // The page may be a moment behind the reading, so it sends what the author changed, and which proposals it shows.
    const changed = cast.map(({ name, protagonist }) => ({ name, protagonist, ...edits[name] }))
    // Someone who is added may be in the bible already, with more than the author has filled in here.
    const filled = added.map(({ name, protagonist, ...cells }): (typeof changed)[number] => ({
      ...{ name, protagonist },
      ...Object.fromEntries(Object.entries(cells).filter(([, text]) => text.trim())),
    }))
    await call('catchUp.confirm', {
      workId,
      seen: proposalIds,
      cast: [...changed, ...filled]
        .filter(({ name }) => name.trim())
        .map((row) => ({ ...row, possessions: row.possessions?.split(/[、;；]/).filter((each) => each.trim()) })),
      threads: [
        ...threads.map(({ title }) => ({ title, live: !closed[title] })),
        ...newThreads.filter((title) => title.trim()).map((title) => ({ title, live: true })),
      ],
    })
    keep(untouched)
    setConfirmedAt(undos)
  }
  async function writeNext(): Promise<void> {
    if (edited) await confirm()
    goTo({ workId, chapterId: idAt(position + 1) ?? (await call('chapters.create', { workId })).id })
  }

  return (
    <Step
      number={4}
      name="standing"
      chapter={nameAt(position)}
      status={confirmed && !edited && t('catchUp.standing.confirmed')}
    >
      <CastTable
        lines={[
          ...rows.map((row) => ({
            row,
            onChange: (change: Partial<Row>) =>
              keep({ edits: { ...edits, [row.name]: { ...edits[row.name], ...change } } }),
          })),
          ...added.map((row, at) => ({
            row,
            isNew: true,
            onChange: (change: Partial<Row>) => keep({ added: added.with(at, { ...row, ...change }) }),
          })),
        ]}
      />
      {threads.length + newThreads.length > 0 && (
        <fieldset className="stack">
          <legend>{t('catchUp.standing.threads')}</legend>
          {threads.map(({ title, note }) => (
            <Tick
              key={title}
              label={
                <span className="one-line">
                  {title} <span className="muted">{note}</span>
                </span>
              }
              checked={!closed[title]}
              onChange={(live) => keep({ closed: { ...closed, [title]: !live } })}
            />
          ))}
          {newThreads.map((title, at) => (
            <Input
              key={at}
              autoFocus
              aria-label={t('catchUp.standing.addThread')}
              maxLength={200}
              value={title}
              onChange={({ target }) => keep({ newThreads: newThreads.with(at, target.value) })}
            />
          ))}
        </fieldset>
      )}
      <div className="row">
        <Button kind="quiet" icon={Plus} onClick={() => keep({ added: [...added, blank] })}>
          {t('catchUp.standing.addPerson')}
        </Button>
        <Button kind="quiet" icon={Plus} onClick={() => keep({ newThreads: [...newThreads, ''] })}>
          {t('catchUp.standing.addThread')}
        </Button>
        <span className="spacer" />
        <Button
          kind={confirmed || readingUnfinished ? 'plain' : 'primary'}
          disabled={busy}
          onClick={() => run(confirm)}
        >
          {t('catchUp.standing.confirm')}
        </Button>
        <Button kind={confirmed ? 'primary' : 'plain'} icon={ArrowRight} disabled={busy} onClick={() => run(writeNext)}>
          {t(edited ? 'catchUp.standing.confirmAndWrite' : 'catchUp.standing.write', { chapter: nameAt(position + 1) })}
        </Button>
      </div>
    </Step>
  )
}
