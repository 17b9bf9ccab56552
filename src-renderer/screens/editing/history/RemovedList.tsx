import { useState } from 'react'
import { useTranslation } from 'react-i18next'
import type { Input } from '@shared/contract'
import type { Removed } from '@shared/contract/history'
import { useRead } from '../../../app/queries'
import { Paged } from '../../../ui/Paged'
import { RemovedCard } from './RemovedCard'

export function RemovedList({
  removed,
  around,
}: { removed: Removed[] } & Pick<Parameters<typeof RemovedCard>[0], 'around'>) {
  // The same words may have been removed twice at once, and are put back one at a time.
  const distinct = [...new Map(removed.map((each) => [`${each.removalId} ${each.text}`, each]))]
  return (
    <Paged items={distinct} size={10}>
      {([key, each]) => <RemovedCard key={key} removed={each} around={around} />}
    </Paged>
  )
}

function Listed({ of }: { of: Input<'history.removed'> }) {
  const { t } = useTranslation()
  const { data: removed } = useRead('history.removed', of, { gcTime: 0 })
  if (removed?.length === 0) return <p className="muted">{t('removed.none')}</p>
  return <div className="stack">{removed && <RemovedList removed={removed} />}</div>
}

/** What was removed from some fields, read only while the author has it unfolded. */
export function RemovedFold({ title, of }: { title: string; of: Input<'history.removed'> }) {
  const [open, setOpen] = useState(false)
  return (
    <details className="fold" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{title}</summary>
      {open && <Listed of={of} />}
    </details>
  )
}
