import type { Suggested, Suggestion } from '@shared/contract/suggestions'
import { call } from '../../app/bridge'
import { useWork } from '../../app/open-work'
import { useTranslation } from '../../i18n'
import { Dialog, type FormEdits, type FormValues } from '../../ui/Dialog'
import { TextArea, TextField } from '../../ui/Field'
import { labelOfField } from './SuggestionWords'

function revised(item: Suggested, edit: FormEdits): Suggested {
  switch (item.kind) {
    case 'entity':
      return {
        ...item,
        name: edit('name') ?? item.name,
        facts: item.facts.map(({ field, value }, at) => ({ field, value: edit(`${at}`) ?? value })),
      }
    case 'thread':
      return {
        ...item,
        title: edit('title') ?? item.title,
        note: edit('text') ?? item.note,
        payoff: edit('payoff') ?? item.payoff,
      }
    case 'rule':
      return { ...item, text: edit('text') ?? item.text }
    case 'plan':
      return { ...item, title: edit('title') ?? item.title, text: edit('text') ?? item.text }
  }
}

export function ReviseDialog({ suggestion: { id, item }, onClose }: { suggestion: Suggestion; onClose: () => void }) {
  const { t } = useTranslation()
  const open = useWork()
  const run = (_: FormValues, edit: FormEdits) =>
    call('suggestions.revise', { workId: open.workId, suggestionId: id, item: revised(item, edit) })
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
