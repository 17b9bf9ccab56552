import type { Phrases } from './phrases'

export const shellPhrases = {
  palette: {
    title: ['搜索或输入命令', 'Search or run a command'],
    hint: ['命令、章名、章号或人名', 'A command, a chapter, its number or a name'],
    nothing: ['没有找到', 'Nothing matches'],
    goTo: ['转到：{{place}}', 'Go to: {{place}}'],
    tab: ['侧栏：{{tab}}', 'Side panel: {{tab}}'],
    section: ['设置：{{section}}', 'Settings: {{section}}'],
  },
  menus: {
    file: ['文件', 'File'],
    edit: ['编辑', 'Edit'],
    format: ['格式', 'Format'],
    view: ['显示', 'View'],
    go: ['前往', 'Go'],
    quit: ['退出', 'Quit'],
    undo: ['撤销', 'Undo'],
    redo: ['重做', 'Redo'],
    cut: ['剪切', 'Cut'],
    copy: ['复制', 'Copy'],
    paste: ['粘贴', 'Paste'],
    pasteAndMatchStyle: ['粘贴为纯文本', 'Paste as Plain Text'],
    selectAll: ['全选', 'Select All'],
    resetZoom: ['实际大小', 'Actual Size'],
    zoomIn: ['放大', 'Zoom In'],
    zoomOut: ['缩小', 'Zoom Out'],
    togglefullscreen: ['全屏', 'Full Screen'],
  },
  look: {
    models: ['模型', 'Models'],
    toggleNight: ['切换夜间主题', 'Switch the night theme'],
  },
} satisfies Phrases
