import './places.css'
import { ChevronDown, ChevronRight } from 'lucide-react'
import type { ReactNode } from 'react'
import type { Output } from '@shared/contract'
import type { EntryHit, WordGroup } from '@shared/contract/search'
import { useWork } from '../../app/open-work'
import { useTranslation } from '../../i18n'
import { IconButton } from '../../ui/Button'
import { More, Paged } from '../../ui/Paged'
import { Tick } from '../../ui/Tick'
import { dotted } from '../../ui/words'
import { Excerpt } from './Excerpt'
import type { ChosenPlaces } from './use-places'

interface Props {
  places: ChosenPlaces
  /** Undefined while there is none yet. */
  replacement: string | undefined
}

export function useEntryName(): (hit: Pick<EntryHit, 'kind' | 'label' | 'position'>) => string {
  const { t } = useTranslation()
  const { nameAt } = useWork()
  return ({ kind, label, position }) => dotted(t(`find.kinds.${kind}`), label, position > 0 && nameAt(position))
}

function List(props: { title: string; ticked: boolean; onTick: (ticked: boolean) => void; children: ReactNode }) {
  return (
    <section className="stack" aria-label={props.title}>
      <Tick label={<strong>{props.title}</strong>} checked={props.ticked} onChange={props.onTick} />
      <div className="card divided scrolling replacements">{props.children}</div>
    </section>
  )
}

function Word({ group, places, replacement }: Props & { group: WordGroup }) {
  const { t } = useTranslation()
  const { nameAt } = useWork()
  const { word, total, count, example } = group
  const [open, ticked] = [places.word === word, places.isTicked(word, group.ticked)]
  const listed = open && places.found?.word === word ? places.found.places : []
  return (
    <div>
      <div className="row">
        <Tick label={word} checked={ticked} onChange={(on) => places.tickWords([word], on)} />
        <span className="one-line spacer muted">
          <Excerpt words={example} replacement={ticked ? replacement : undefined} />
        </span>
        <small className="muted">
          {count > 0 && count < total ? t('places.some', { count, total }) : t('find.count', { count: total })}
        </small>
        <IconButton
          icon={open ? ChevronDown : ChevronRight}
          label={t('places.show', { word })}
          aria-expanded={open}
          onClick={() => places.showWord(open ? undefined : word)}
        />
      </div>
      {listed.map(({ key, position, closed, ...words }) => {
        const changes = !closed && places.isTicked(key, ticked)
        return (
          <label key={key} className="row place">
            <input
              type="checkbox"
              disabled={closed}
              checked={changes}
              onChange={({ target }) => places.tickPlace(key, word, target.checked)}
            />
            <span className="spacer">
              <Excerpt words={words} replacement={changes ? replacement : undefined} />
            </span>
            {position > 0 && <small className="muted">{nameAt(position)}</small>}
          </label>
        )
      })}
      {listed.length > 0 && <More shown={listed.length} total={total} onMore={places.setLimit} />}
    </div>
  )
}

function Words({ title, groups, ...props }: Props & { title: string; groups: WordGroup[] }) {
  const { places } = props
  const words = groups.map(({ word }) => word)
  const anyTicked = groups.some(({ word, ticked }) => places.isTicked(word, ticked))
  if (groups.length === 0) return null
  return (
    <List title={title} ticked={anyTicked} onTick={(on) => places.tickWords(words, on)}>
      <Paged items={groups}>{(group) => <Word key={group.word} group={group} {...props} />}</Paged>
    </List>
  )
}

type Owner = Output<'search.places'>['chapters'][number] & { name: string }

function Owners({ title, rows, places, replacement }: Props & { title: string; rows: Owner[] }) {
  const { t } = useTranslation()
  const isTicked = ({ key, locked }: Owner) => !locked && !places.spared.has(key)
  const keys = rows.map(({ key }) => key)
  if (rows.length === 0) return null
  return (
    <List title={title} ticked={rows.some(isTicked)} onTick={(on) => places.tickOwners(keys, on)}>
      {rows.slice(0, places.limit).map((row) => (
        <div key={row.key}>
          <label className="row">
            <input
              type="checkbox"
              disabled={row.locked}
              checked={isTicked(row)}
              onChange={({ target }) => places.tickOwners([row.key], target.checked)}
            />
            <span className="one-line spacer">{row.name}</span>
            <small className="muted">{row.locked ? t('find.locked') : t('find.count', { count: row.count })}</small>
          </label>
          {row.excerpts.map((words, at) => (
            <Excerpt key={at} words={words} replacement={isTicked(row) ? replacement : undefined} />
          ))}
        </div>
      ))}
      <More shown={places.limit} total={rows.length} onMore={places.setLimit} />
    </List>
  )
}

/** The places of a replacement or a rename, by word and by where they are, each with its tick. */
export function PlaceLists({ renaming, ...props }: Props & { renaming?: boolean }) {
  const { t } = useTranslation()
  const { headingAt } = useWork()
  const nameOf = useEntryName()
  const { words = [], chapters = [], entries = [] } = props.places.found ?? {}
  return (
    <>
      {renaming ? (
        <>
          <Words title={t('places.asName')} groups={words.filter(({ isName }) => isName)} {...props} />
          <Words title={t('places.otherWords')} groups={words.filter(({ isName }) => !isName)} {...props} />
        </>
      ) : (
        <Words title={t('places.words')} groups={words} {...props} />
      )}
      <Owners
        title={t('find.text')}
        rows={chapters.map((row) => ({ ...row, name: headingAt(row.position) }))}
        {...props}
      />
      <Owners title={t('find.entries')} rows={entries.map((row) => ({ ...row, name: nameOf(row) }))} {...props} />
    </>
  )
}
