import { useState } from 'react'
import { invalid } from '@shared/errors'
import { call } from '../../app/bridge'
import { useTranslation } from '../../i18n'
import { Button } from '../../ui/Button'
import { Dialog, type FormValues } from '../../ui/Dialog'
import { TextField } from '../../ui/Field'

/** A button that permanently deletes a work in the bin, once the author has typed its title. */
export function DeleteForGood({ work: { id, title } }: { work: { id: string; title: string } }) {
  const { t } = useTranslation()
  const [asking, setAsking] = useState(false)
  function run(value: FormValues) {
    if (value('title').trim() !== title) throw invalid('worded', t('purge.mismatch'))
    return call('purge.work', { workId: id })
  }
  return (
    <>
      <Button onClick={() => setAsking(true)}>{t('purge.action')}</Button>
      {asking && (
        <Dialog
          title={t('purge.title', { title })}
          onClose={() => setAsking(false)}
          submit={{ label: t('purge.action'), run }}
        >
          <p>{t('purge.about')}</p>
          <TextField name="title" required label={t('purge.confirm')} placeholder={title} />
        </Dialog>
      )}
    </>
  )
}
