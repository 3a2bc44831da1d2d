/** The text of panel.css. The module is made as the panel is joined. */
export const PANEL_CSS: string;
