import { exchangePhrases } from './exchange'
import type { Phrases } from './phrases'

export const libraryPhrases = {
  ...exchangePhrases,
  app: {
    name: ['伏笔', 'Fubi'],
    opening: ['正在打开书房…', 'Opening the library…'],
    cannotOpen: ['打不开', 'This could not be opened'],
    cancel: ['取消', 'Cancel'],
    close: ['关闭', 'Close'],
    save: ['保存', 'Save'],
    undo: ['撤销', 'Undo'],
    optional: ['可不填', 'Optional'],
    length: {
      zh: ['{{count, number}} 字', '{{count, number}} characters', '1 character'],
      en: ['{{count, number}} 词', '{{count, number}} words', '1 word'],
    },
  },
  library: {
    title: ['书架', 'Library'],
    welcome: ['你管写，伏笔替你记着。', 'You write. Fubi remembers.'],
    pitch: [
      '人物的伤、埋下的线、每一章交代过的事，写到第九百章也不会乱。书稿只存在这台电脑上；不接模型，照样能写。',
      'Who was hurt, what was planted, what each chapter settled: it all still holds at chapter 900. Your book is stored on this computer, and you can write without a model.',
    ],
    create: ['新建作品', 'New work'],
    createHint: ['起个书名就能动笔', 'A title is all that it takes'],
    begin: ['开始写', 'Start writing'],
    import: ['导入书稿', 'Import a manuscript'],
    importHint: ['TXT、Word、Markdown、EPUB', 'TXT, Word, Markdown or EPUB'],
    sample: ['打开示例', 'Open the sample'],
    sampleHint: ['三章短篇，带设定和伏笔', 'Three chapters, with a bible and threads'],
    imported: ['已导入 {{count, number}} 章。', 'Imported {{count, number}} chapters.', 'Imported one chapter.'],
    warning: {
      no_headings: ['没有找到章节标题。', 'No chapter headings were found.'],
      repeated_number: [
        '“{{heading}}”与前一章同号，两章都已保留。',
        '“{{heading}}” repeats a number; both chapters are kept.',
      ],
      gap: ['“{{heading}}”之前的章号不连续。', 'The numbers skip before “{{heading}}”.'],
      huge_chapter: [
        '“{{heading}}”特别长，可能有标题没认出来。',
        '“{{heading}}” is very long; a heading may have been missed.',
      ],
      repeated_heading: [
        '“{{heading}}”在章内又出现了一次，已当作正文。',
        '“{{heading}}” stands again inside its chapter, and is kept as text.',
      ],
      pictures: ['文件里的图片不会导入。', 'The pictures in the file are not imported.'],
      damaged_characters: ['文件里有无法识别的字符。', 'Some characters in the file could not be read.'],
    },
    moreWarnings: [
      '另有 {{count}} 处类似情况。',
      'There are {{count}} more like this.',
      'There is one more like this.',
    ],
    chapters: ['{{count, number}} 章', '{{count, number}} chapters', '1 chapter'],
    trash: ['移到废纸篓', 'Move to the trash'],
    trashed: ['《{{title}}》已移到废纸篓。', '“{{title}}” is in the trash.'],
    bin: ['废纸篓（{{count}}）', 'Trash ({{count}})'],
    restore: ['放回书架', 'Put back'],
  },
} satisfies Phrases
