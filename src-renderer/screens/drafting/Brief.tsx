import { useState } from 'react'
import type { Output } from '@shared/contract'
import { briefLines } from '@shared/contract/briefs'
import { act } from '../../app/actions'
import { call } from '../../app/bridge'
import { useRead } from '../../app/queries'
import { formatLength, useTranslation } from '../../i18n'
import { SavedText } from '../../ui/SavedText'
import { Segments } from '../../ui/Segments'
import { useChapter } from '../chapter/open-chapter'

function Fields({ own, defaults, ofWork }: Output<'briefs.get'> & { ofWork: boolean }) {
  const { t } = useTranslation()
  const { ref } = useChapter()
  const shown = ofWork ? defaults : own
  const owner = ofWork ? { workId: ref.workId } : ref
  return (
    <div className="brief-fields">
      <label>
        <span>{t('brief.length')}</span>
        <input
          key={shown.length}
          type="number"
          min={100}
          max={20_000}
          required={ofWork}
          defaultValue={shown.length ?? ''}
          placeholder={String(defaults.length)}
          onBlur={({ target }) => {
            const length = target.value ? Number(target.value) : null
            if (length !== shown.length && target.reportValidity()) act(() => call('briefs.set', { ...owner, length }))
          }}
        />
      </label>
      {briefLines.map((line) => (
        <label key={line}>
          <span>{t(`brief.${line}`)}</span>
          <SavedText
            stored={shown[line]}
            field={{ ...owner, part: line }}
            aria-label={t(`brief.${line}`)}
            placeholder={(!ofWork && defaults[line]) || t(`brief.unset.${line}`)}
            maxLength={1000}
          />
        </label>
      ))}
    </div>
  )
}

/** What is asked of the chapter besides its beats: one line, until it is opened. */
export function Brief() {
  const { t } = useTranslation()
  const { ref, work } = useChapter()
  const { data: briefs } = useRead('briefs.get', ref)
  const [scope, setScope] = useState<'chapter' | 'work'>('chapter')
  const [open, setOpen] = useState(false)
  const { own, defaults } = briefs ?? {}
  const gist = [
    formatLength(own?.length ?? work.chapterLength, work.language),
    ...briefLines.flatMap((line) => (own?.[line] || defaults?.[line] ? t(`brief.${line}`) : [])),
  ]
  const scopes = (['chapter', 'work'] as const).map((each) => [each, t(`brief.${each}`)] as const)
  return (
    <details className="brief" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{[t('brief.title'), ...gist].join(' · ')}</summary>
      {open && briefs && (
        <>
          <Fields key={scope} {...briefs} ofWork={scope === 'work'} />
          <div className="row wrap">
            <Segments
              label={t('brief.scope')}
              value={scope}
              options={scopes}
              onChange={(to) => act(() => setScope(to))}
            />
            <small>{t('brief.hint')}</small>
          </div>
        </>
      )}
    </details>
  )
}
