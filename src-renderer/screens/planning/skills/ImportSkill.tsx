import type { Output } from '@shared/contract'
import { assertSkillSize } from '@shared/contract/skill-file'
import { act } from '../../../app/actions'
import { call } from '../../../app/bridge'
import { useTranslation } from '../../../i18n'
import { Dialog } from '../../../ui/Dialog'
import { base64Of, chooseFiles, type ChosenFile } from '../../files/choose'
import { SkillContract } from './SkillContract'

export type Inspected = Output<'skills.inspect'>

export function chooseSkillFile(onRead: (inspected: Inspected) => void): void {
  async function read({ file }: ChosenFile): Promise<void> {
    assertSkillSize(file.size)
    onRead(await call('skills.inspect', { base64: await base64Of(file) }))
  }
  chooseFiles('file', ([chosen]) => chosen && act(() => read(chosen)), '.json')
}

/** Shows all that a skill would do before it is stored. */
export function ImportSkill(props: Inspected & { onSaved: (name: string) => void; onClose: () => void }) {
  const { t } = useTranslation()
  const { skill, replaces, onSaved, onClose } = props
  const run = async () => onSaved((await call('skills.save', { file: skill })).name)
  return (
    <Dialog title={skill.title ?? skill.name} onClose={onClose} submit={{ label: t('files.import'), run }} wide>
      {skill.description && <p>{skill.description}</p>}
      <SkillContract {...skill} />
      <p className="muted">{t('skills.limits')}</p>
      <p className="quote verbatim">{skill.prompt}</p>
      {replaces && <p className="alert">{t('skills.replaces')}</p>}
    </Dialog>
  )
}
