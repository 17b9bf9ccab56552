import { Copy } from 'lucide-react'
import { useState } from 'react'
import { act } from '../app/actions'
import { useTranslation } from '../i18n'
import { Button } from './Button'

interface Props {
  label: string
  text: () => string | Promise<string>
  kind?: 'plain' | 'quiet'
}

/** Puts a text on the clipboard, and says so for a moment. */
export function CopyButton({ label, text, ...button }: Props) {
  const { t } = useTranslation()
  const [copied, setCopied] = useState(false)
  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(await text())
    setCopied(true)
    setTimeout(() => setCopied(false), 2000)
  }
  return (
    <Button icon={Copy} onClick={() => act(copy)} {...button}>
      {copied ? t('desk.copied') : label}
    </Button>
  )
}
