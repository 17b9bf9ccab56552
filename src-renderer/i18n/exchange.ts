import type { Phrases } from './phrases'

export const exchangePhrases = {
  exchange: {
    copyRich: ['带格式拷贝本章', 'Rich-text copy of this chapter'],
    copiedRich: ['已带格式拷贝，可以粘贴了。', 'The chapter is on the clipboard, with its formatting.'],
  },
} satisfies Phrases
