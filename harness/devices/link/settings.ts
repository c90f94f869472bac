export const DEFAULT_LINK_PORT = 4181;

/** Where and how this process offers its link. */
export interface LinkSettings {
  /** By default this machine's address on the local network. */
  host?: string;
  port?: number;
  /** PEM files of the team's own. */
  cert?: string;
  key?: string;
  /** Where the team's proxy or tunnel shows this server. */
  publicUrl?: string;
  plain?: boolean;
  /** How long to wait for a browser. By default, until the link's key expires. */
  waitS?: number;
}

/** A device is named by a string alone, so the command's flags are kept here. */
export const linkSettings: LinkSettings = {};
