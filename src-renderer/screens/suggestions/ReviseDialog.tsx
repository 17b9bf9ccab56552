import { useTranslation } from 'react-i18next'
import type { Suggested, Suggestion } from '@shared/contract/suggestions'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { Dialog, type FormValues } from '../../ui/Dialog'
import { TextArea, TextField } from '../../ui/Field'
import { labelOfField } from './SuggestionWords'

function revised(item: Suggested, value: FormValues): Suggested {
  switch (item.kind) {
    case 'entity':
      return {
        ...item,
        name: value('name'),
        facts: item.facts.map(({ field }, at) => ({ field, value: value(`${at}`) })),
      }
    case 'thread':
      return { ...item, title: value('title'), note: value('text'), payoff: value('payoff') }
    case 'rule':
      return { ...item, text: value('text') }
    case 'plan':
      return { ...item, title: value('title'), text: value('text') }
  }
}

export function ReviseDialog({ suggestion: { id, item }, onClose }: { suggestion: Suggestion; onClose: () => void }) {
  const { t } = useTranslation()
  const open = useWork()
  const run = (value: FormValues) =>
    call('suggestions.revise', { workId: open.workId, suggestionId: id, item: revised(item, value) })
  return (
    <Dialog title={t('suggestions.revise')} onClose={onClose} submit={{ label: t('app.save'), run }}>
      {(item.kind === 'thread' || (item.kind === 'plan' && item.part === 'beats')) && (
        <TextField name="title" label={t('suggestions.title')} defaultValue={item.title} maxLength={200} />
      )}
      {item.kind === 'entity' ? (
        <>
          <TextField name="name" label={t('suggestions.name')} defaultValue={item.name} required maxLength={200} />
          {item.facts.map(({ field, value }, at) => (
            <TextArea
              key={at}
              name={`${at}`}
              label={labelOfField(open, item.type, field)}
              defaultValue={value}
              rows={2}
            />
          ))}
        </>
      ) : (
        <TextArea
          name="text"
          label={t('suggestions.text')}
          defaultValue={'text' in item ? item.text : item.note}
          rows={6}
        />
      )}
      {item.kind === 'thread' && <TextArea name="payoff" label={t('suggestions.payoff')} defaultValue={item.payoff} />}
    </Dialog>
  )
}
