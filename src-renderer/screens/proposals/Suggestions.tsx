import './suggestions.css'
import { Pencil } from 'lucide-react'
import { useState } from 'react'
import type { Suggestion, SuggestionBatch, SuggestionSource } from '@shared/contract/suggestions'
import { useAction } from '../../app/actions'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { announce } from '../../app/undo'
import { describeFailure, useTranslation } from '../../i18n'
import { Button, IconButton } from '../../ui/Button'
import { Card } from '../../ui/Card'
import { Paged } from '../../ui/Paged'
import { Tick } from '../../ui/Tick'
import { dotted, listOf } from '../../ui/words'
import { ReviseDialog } from './ReviseDialog'
import { nameOf, SuggestionWords } from './SuggestionWords'

const toggled = (ids: readonly string[], id: string) =>
  ids.includes(id) ? ids.filter((each) => each !== id) : [...ids, id]

function Conflicts({ suggestion, seen, onToggle }: { suggestion: Suggestion; seen: boolean; onToggle: () => void }) {
  const { t } = useTranslation()
  if (suggestion.conflicts.length === 0) return null
  return (
    <div className="conflicts stack">
      {suggestion.conflicts.map(({ kind, about, evidence, failure }, at) => (
        <p key={at}>
          {t(`suggestions.conflict.${kind}`, { about: failure ? describeFailure(failure) : about })}
          {evidence && <q className="quote">{evidence}</q>}
        </p>
      ))}
      <Tick label={t('suggestions.acknowledge')} checked={seen} onChange={onToggle} />
    </div>
  )
}

function Batch({ batch: { source, label, note, suggestions } }: { batch: SuggestionBatch }) {
  const { t } = useTranslation()
  const { workId } = useWork()
  const [marked, setMarked] = useState<string[]>([])
  const [acknowledged, setAcknowledged] = useState<string[]>([])
  const [retitling, setRetitling] = useState<string[]>([])
  const [revising, setRevising] = useState<Suggestion>()
  const [busy, run] = useAction()
  const open = suggestions.filter(({ id, conflicts }) => conflicts.length === 0 || acknowledged.includes(id))
  const ids = open.map(({ id }) => id).filter((id) => marked.includes(id))

  async function confirm(): Promise<void> {
    await call('suggestions.confirm', { workId, ids, acknowledged, retitling })
    announce(t('suggestions.confirmed', { count: ids.length }), { tone: 'good' })
  }
  async function decline(): Promise<void> {
    const chosen = { workId, ids: ids.length > 0 ? ids : suggestions.map(({ id }) => id) }
    await call('suggestions.decline', chosen)
    announce(t('suggestions.declined', { count: chosen.ids.length }))
  }

  return (
    <Card
      className="suggestions"
      tone="note"
      title={dotted(t(`suggestions.source.${source}`), label)}
      status={t('suggestions.waiting', { count: suggestions.length })}
    >
      {note && <p className="suggestion">{note}</p>}
      <ul>
        {suggestions.map((each) => (
          <li key={each.id}>
            <input
              type="checkbox"
              aria-label={nameOf(each.item)}
              checked={ids.includes(each.id)}
              disabled={!open.includes(each)}
              onChange={() => setMarked(toggled(marked, each.id))}
            />
            <div className="suggestion stack">
              <SuggestionWords suggestion={each} />
              {each.replacesTitle?.own && (
                <Tick
                  label={t('suggestions.retitle', { own: each.replacesTitle.title, title: nameOf(each.item) })}
                  checked={retitling.includes(each.id)}
                  onChange={() => setRetitling(toggled(retitling, each.id))}
                />
              )}
              {each.strangers.length > 0 && (
                <p className="muted">{t('suggestions.strangers', { names: listOf(each.strangers) })}</p>
              )}
              {each.quote && <q className="quote muted">{each.quote}</q>}
              <Conflicts
                suggestion={each}
                seen={acknowledged.includes(each.id)}
                onToggle={() => {
                  setAcknowledged(toggled(acknowledged, each.id))
                  setMarked([...marked, each.id])
                }}
              />
            </div>
            <IconButton icon={Pencil} label={t('suggestions.revise')} onClick={() => setRevising(each)} />
          </li>
        ))}
      </ul>
      <footer className="row">
        <Tick
          label={t('suggestions.all')}
          checked={ids.length > 0 && ids.length === open.length}
          onChange={(on) => setMarked(on ? open.map(({ id }) => id) : [])}
        />
        <span className="spacer" />
        <Button disabled={busy} onClick={() => run(decline)}>
          {t(ids.length > 0 ? 'suggestions.decline' : 'suggestions.declineAll')}
        </Button>
        <Button kind="primary" disabled={busy || ids.length === 0} onClick={() => run(confirm)}>
          {t('suggestions.confirm', { count: ids.length })}
        </Button>
      </footer>
      {revising && <ReviseDialog suggestion={revising} onClose={() => setRevising(undefined)} />}
    </Card>
  )
}

export const useSuggestions = (workId: string, sources: readonly SuggestionSource[]): SuggestionBatch[] =>
  useRead('suggestions.list', { workId, sources: [...sources] }).data ?? []

/** What waits from these sources in the open work, perhaps only under one label, the newest batch first. Nothing comes ticked. */
export function Suggestions({ sources, label }: { sources: readonly SuggestionSource[]; label?: string }) {
  const batches = useSuggestions(useWork().workId, sources).filter((batch) => !label || batch.label === label)
  return (
    <Paged items={batches} size={5}>
      {(batch) => <Batch key={batch.id} batch={batch} />}
    </Paged>
  )
}
