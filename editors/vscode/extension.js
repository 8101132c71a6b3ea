// Starts the language server that this extension's setting names, for its first language.

const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");
const { name, displayName, contributes } = require("./package.json");

let client;

exports.activate = async () => {
  const [command, ...args] = vscode.workspace.getConfiguration(name).get("server");
  const documentSelector = [{ language: contributes.languages[0].id }];
  client = new LanguageClient(name, displayName, { command, args }, { documentSelector });
  await client.start();
};

exports.deactivate = () => client?.stop();
