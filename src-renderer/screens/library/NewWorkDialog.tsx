import { useState } from 'react'
import type { Language } from '@shared/prose/text'
import { call } from '../../app/bridge'
import { goTo } from '../../app/navigation'
import { interfaceLanguage, languageOptions, useTranslation } from '../../i18n'
import { Dialog, type FormValues } from '../../ui/Dialog'
import { SelectField, TextField } from '../../ui/Field'
import { Tick } from '../../ui/Tick'
import { openGuide } from '../planning/planning-state'

export function NewWorkDialog({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation()
  const [guided, setGuided] = useState(false)
  async function run(value: FormValues): Promise<void> {
    const { id } = await call('works.create', { title: value('title'), language: value('language') as Language })
    if (guided) await openGuide(id)
    else goTo({ workId: id, chapterId: null })
  }
  return (
    <Dialog
      title={t('library.create')}
      onClose={onClose}
      submit={{ label: t(guided ? 'guide.next' : 'library.begin'), run }}
    >
      <TextField name="title" label={t('work.title')} required maxLength={200} />
      <SelectField
        name="language"
        label={t('work.language')}
        defaultValue={interfaceLanguage()}
        options={languageOptions}
      />
      <Tick label={t('guide.start')} hint={t('library.guideHint')} checked={guided} onChange={setGuided} />
    </Dialog>
  )
}
