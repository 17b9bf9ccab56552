import { useState } from 'react'
import { useAction } from '../../app/actions'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { useRead } from '../../app/queries'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { useEntries } from '../memory/inputs'
import { Step } from './Step'

function Choices({ onAdded }: { onAdded: () => void }) {
  const { t } = useTranslation()
  const { workId, work, catalog } = useWork()
  const names = useRead('catchUp.names', { workId }, { gcTime: 0 }).data
  const [ticks, setTicks] = useState<Record<string, boolean>>({})
  const [busy, run] = useAction()
  if (!names)
    return (
      <label className="row">
        {t('catchUp.names.looking')}
        <progress />
      </label>
    )
  if (names.length === 0) return <p>{t('catchUp.names.none')}</p>

  const chosen = names.filter(({ name, sure }) => ticks[name] ?? sure)
  const file = chosen.map(({ name, type, aliases }) => ({ name, type, aliases }))
  return (
    <>
      <div className="found-names" lang={work.language}>
        {names.map((each) => (
          <label key={each.name} className="row" title={each.excerpt}>
            <input
              type="checkbox"
              checked={chosen.includes(each)}
              onChange={({ target }) => setTicks({ ...ticks, [each.name]: target.checked })}
            />
            <span className="one-line">{[each.name, ...each.aliases].join(' / ')}</span>
            {each.type !== 'character' && <small className="tag">{catalog.label(each.type)}</small>}
            <small className="muted">{each.count}</small>
          </label>
        ))}
      </div>
      <div>
        <Button
          busy={busy}
          disabled={chosen.length === 0}
          onClick={() => run(() => call('bible.import', { workId, file }).then(onAdded))}
        >
          {t('catchUp.names.add', { count: chosen.length })}
        </Button>
      </div>
    </>
  )
}

export function FoundNames() {
  const { t } = useTranslation()
  const count = useEntries().entries.length
  const known = useRead('bible.entries', { workId: useWork().workId }).isSuccess
  const [asked, setAsked] = useState(false)
  return (
    <Step number={2} name="names" status={count > 0 && t('catchUp.names.count', { count })}>
      {known && (asked || count === 0) ? (
        <Choices onAdded={() => setAsked(false)} />
      ) : (
        <div>
          <Button onClick={() => setAsked(true)}>{t('catchUp.names.more')}</Button>
        </div>
      )}
    </Step>
  )
}
