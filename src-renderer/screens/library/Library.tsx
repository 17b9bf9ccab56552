import './library.css'
import { BookOpen, FileUp, PenLine, type LucideIcon } from 'lucide-react'
import { useRef, useState } from 'react'
import { useTranslation } from 'react-i18next'
import { languages, type Language } from '@shared/prose/text'
import { useAction } from '../../app/actions'
import { prefer } from '../../app/appearance'
import { call } from '../../app/bridge'
import { goTo } from '../../app/navigation'
import { useRead } from '../../app/queries'
import { TopBar } from '../../app/TopBar'
import { interfaceLanguage, languageNames } from '../../i18n'
import { Button } from '../../ui/Button'
import { Dialog, type FormValues } from '../../ui/Dialog'
import { SelectField, TextField } from '../../ui/Field'
import { Segments } from '../../ui/Segments'
import { Tick } from '../../ui/Tick'
import { chooseFiles, chosenIn, manuscriptTypes } from '../exchange/files'
import { useImport } from '../exchange/useImport'
import { openGuide } from '../outline/planning-state'
import { Shelf } from './Shelf'

const openWork = ({ id }: { id: string }) => goTo({ workId: id, chapterId: null })

function NewWorkDialog({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation()
  const [guided, setGuided] = useState(false)
  async function run(value: FormValues): Promise<void> {
    const work = await call('works.create', { title: value('title'), language: value('language') as Language })
    if (guided) await openGuide(work.id)
    else openWork(work)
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
        options={languages.map((language) => [language, languageNames[language]])}
      />
      <Tick label={t('guide.start')} hint={t('library.guideHint')} checked={guided} onChange={setGuided} />
    </Dialog>
  )
}

function Start(props: { icon: LucideIcon; title: string; hint: string; disabled: boolean; onClick: () => void }) {
  const { icon: Icon, title, hint, ...button } = props
  return (
    <button className="start" {...button}>
      <Icon size={20} strokeWidth={1.5} />
      <strong>{title}</strong>
      <span className="muted">{hint}</span>
    </button>
  )
}

export function Library() {
  const { t } = useTranslation()
  const { data: works } = useRead('works.list', {})
  const [creating, setCreating] = useState(false)
  const [opening, run] = useAction()
  const importing = useImport()
  const busy = opening || importing.busy
  const picker = useRef<HTMLInputElement>(null)
  const openSample = async () => openWork(await call('works.createSample', { language: interfaceLanguage() }))

  function onPick({ target }: { target: HTMLInputElement }): void {
    const files = chosenIn(target)
    target.value = ''
    if (files.length > 0) importing.start(files)
  }

  return (
    <>
      <TopBar>
        <h1>{t('app.name')}</h1>
      </TopBar>
      <main className="screen">
        {works && (
          <div className="screen-column library">
            <header>
              {works.length === 0 && (
                <Segments
                  label={t('settings.language')}
                  value={interfaceLanguage()}
                  options={languages.map((language) => [language, languageNames[language]])}
                  onChange={(language) => prefer({ language })}
                />
              )}
              <h2>{t(works.length > 0 ? 'library.title' : 'library.welcome')}</h2>
              {works.length === 0 && <p className="muted">{t('library.pitch')}</p>}
            </header>
            <div className="starts">
              <Start
                icon={PenLine}
                title={t('library.create')}
                hint={t('library.createHint')}
                disabled={busy}
                onClick={() => setCreating(true)}
              />
              <Start
                icon={FileUp}
                title={t('library.import')}
                hint={t('library.importHint')}
                disabled={busy}
                onClick={() => picker.current?.click()}
              />
              <Start
                icon={BookOpen}
                title={t('library.sample')}
                hint={t('library.sampleHint')}
                disabled={busy}
                onClick={() => run(openSample)}
              />
            </div>
            <input ref={picker} type="file" accept={manuscriptTypes} multiple hidden onChange={onPick} />
            <div className="row wrap other-imports">
              <span className="muted">{t('exchange.dropHint')}</span>
              <Button disabled={busy} onClick={() => chooseFiles('files', (files) => importing.start(files, true))}>
                {t('exchange.withPreview')}
              </Button>
              <Button disabled={busy} onClick={() => chooseFiles('folder', (files) => importing.start(files, true))}>
                {t('exchange.folder')}
              </Button>
            </div>
            <Shelf works={works} onOpen={openWork} />
          </div>
        )}
      </main>
      {importing.view}
      {creating && <NewWorkDialog onClose={() => setCreating(false)} />}
    </>
  )
}
