// The types that several page scripts use.

type Share = import('../page/visibility.js').Share;
type TextForms = import('../page/text.js').TextForms;
type TextTest = import('../page/text.js').TextTest;
type Turn = import('../page/scroll.js').Turn;
type ToolView = import('../toolbox/panel/view.js').ToolView;
type PageChanges = import('../toolbox/panel/changes.js').PageChanges;
type Content = import('../page/ui.js').Content;
