import { ArrowRight, Plus } from 'lucide-react'
import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Member } from '@shared/contract/parsing'
import { useAction } from '../../app/actions'
import { call } from '../../app/bridge'
import { goTo } from '../../app/navigation'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { Button } from '../../ui/Button'
import { steady } from '../memory/as-of'
import { Step } from './Step'

const listSeparator = { zh: '、', en: '; ' }

type Row = Omit<Member, 'possessions'> & { possessions: string }
const blank: Row = { name: '', protagonist: false, status: '', rank: '', location: '', possessions: '' }

function CastRow({ row, isNew, onChange }: { row: Row; isNew: boolean; onChange: (change: Partial<Row>) => void }) {
  const { t } = useTranslation()
  const { catalog } = useWork()
  const labelOf = (key: string) =>
    `${row.name} ${catalog.field('character', key)?.label ?? t('catchUp.standing.name')}`.trim()
  const text = (key: 'name' | 'rank' | 'location' | 'possessions') => (
    <input
      className="input"
      aria-label={key === 'name' ? t('catchUp.standing.name') : labelOf(key)}
      title={row[key]}
      value={row[key]}
      onChange={({ target }) => onChange({ [key]: target.value })}
    />
  )
  return (
    <tr>
      <th scope="row">{isNew ? text('name') : row.name}</th>
      <td>
        <input
          type="checkbox"
          aria-label={`${row.name} ${t('catchUp.standing.protagonist')}`}
          checked={row.protagonist}
          onChange={({ target }) => onChange({ protagonist: target.checked })}
        />
      </td>
      <td>
        <select
          className="input"
          aria-label={labelOf('status')}
          value={row.status}
          onChange={({ target }) => onChange({ status: target.value })}
        >
          <option />
          {catalog.field('character', 'status')?.options.map(({ value, label }) => (
            <option key={value} value={value}>
              {label}
            </option>
          ))}
        </select>
      </td>
      <td>{text('rank')}</td>
      <td>{text('location')}</td>
      <td>{text('possessions')}</td>
    </tr>
  )
}

/** One page of where things stand. While it `waits` for a reading, it fills in, and keeps what the author has typed. */
export function Standing({ waits }: { waits: boolean }) {
  const { t } = useTranslation()
  const { workId, work, catalog, nameAt, idAt } = useWork()
  const standing = useRead('catchUp.standing', { workId }, steady).data
  const [edits, setEdits] = useState<Record<string, Partial<Row>>>({})
  const [added, setAdded] = useState<Row[]>([])
  const [closed, setClosed] = useState<Record<string, boolean>>({})
  const [newThreads, setNewThreads] = useState<string[]>([])
  const [confirmed, setConfirmed] = useState(false)
  const [busy, run] = useAction()
  if (!standing) return null

  const { position, cast, threads } = standing
  const rows = cast.map((each): Row => ({
    ...each,
    possessions: each.possessions.join(listSeparator[work.language]),
    ...edits[each.name],
  }))
  async function confirm(): Promise<void> {
    // The page may be a moment behind the reading, so it sends only what the author changed.
    const changed = cast.map(({ name, protagonist }) => ({ name, protagonist, ...edits[name] }))
    await call('catchUp.confirm', {
      workId,
      cast: [...changed, ...added]
        .filter(({ name }) => name.trim())
        .map((row) => ({ ...row, possessions: row.possessions?.split(/[、;；]/).filter((each) => each.trim()) })),
      threads: [
        ...threads.map(({ title }) => ({ title, live: !closed[title] })),
        ...newThreads.filter((title) => title.trim()).map((title) => ({ title, live: true })),
      ],
    })
    setEdits({})
    setAdded([])
    setNewThreads([])
    setConfirmed(true)
  }
  async function writeNext(): Promise<void> {
    goTo({ workId, chapterId: idAt(position + 1) ?? (await call('chapters.create', { workId })).id })
  }

  return (
    <Step number={4} name="standing" chapter={nameAt(position)} status={confirmed && t('catchUp.standing.confirmed')}>
      {rows.length + added.length > 0 && (
        <table className="standing">
          <thead>
            <tr>
              <th>{t('catchUp.standing.name')}</th>
              <th>{t('catchUp.standing.protagonist')}</th>
              {['status', 'rank', 'location', 'possessions'].map((key) => (
                <th key={key}>
                  {catalog.field('character', key)?.label}
                  {key === 'possessions' && ` (${t('catchUp.standing.listHint')})`}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <CastRow
                key={row.name}
                row={row}
                isNew={false}
                onChange={(change) => setEdits({ ...edits, [row.name]: { ...edits[row.name], ...change } })}
              />
            ))}
            {added.map((row, at) => (
              <CastRow
                key={at}
                row={row}
                isNew
                onChange={(change) => setAdded(added.with(at, { ...row, ...change }))}
              />
            ))}
          </tbody>
        </table>
      )}
      {threads.length + newThreads.length > 0 && (
        <fieldset className="stack">
          <legend>{t('catchUp.standing.threads')}</legend>
          {threads.map(({ title, note }) => (
            <label key={title} className="row">
              <input
                type="checkbox"
                checked={!closed[title]}
                onChange={({ target }) => setClosed({ ...closed, [title]: !target.checked })}
              />
              {title}
              <span className="muted one-line spacer">{note}</span>
            </label>
          ))}
          {newThreads.map((title, at) => (
            <input
              key={at}
              className="input"
              aria-label={t('catchUp.standing.addThread')}
              maxLength={200}
              value={title}
              onChange={({ target }) => setNewThreads(newThreads.with(at, target.value))}
            />
          ))}
        </fieldset>
      )}
      <div className="row">
        <Button kind="quiet" icon={Plus} onClick={() => setAdded([...added, blank])}>
          {t('catchUp.standing.addPerson')}
        </Button>
        <Button kind="quiet" icon={Plus} onClick={() => setNewThreads([...newThreads, ''])}>
          {t('catchUp.standing.addThread')}
        </Button>
        <span className="spacer" />
        <Button kind={confirmed || waits ? 'plain' : 'primary'} disabled={busy} onClick={() => run(confirm)}>
          {t('catchUp.standing.confirm')}
        </Button>
        <Button kind={confirmed ? 'primary' : 'plain'} icon={ArrowRight} disabled={busy} onClick={() => run(writeNext)}>
          {t('catchUp.standing.write', { chapter: nameAt(position + 1) })}
        </Button>
      </div>
    </Step>
  )
}
