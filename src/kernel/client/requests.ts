import type { NewId } from '../../core/ids';
import type { Handle, Requests, Sender } from '../protocol';

/** Turns method calls into requests. The entry point fixes the actor, and each call gets its own id. */
export function requestsAs(actor: Sender['actor'], handle: Handle, newId: NewId): Requests {
  const send =
    <Name extends keyof Requests>(name: Name) =>
    (...args: Parameters<Requests[Name]>): ReturnType<Requests[Name]> =>
      handle({ actor, command: newId() }, name, args);
  return {
    writeFile: send('writeFile'),
    addFiles: send('addFiles'),
    callTool: send('callTool'),
    startMission: send('startMission'),
    stopMission: send('stopMission'),
    answerApproval: send('answerApproval'),
    undoMission: send('undoMission'),
    undoChange: send('undoChange'),
    startConversation: send('startConversation'),
    useBrain: send('useBrain'),
    changeSettings: send('changeSettings'),
    setKey: send('setKey'),
    downloadModel: send('downloadModel'),
    pullOllamaModel: send('pullOllamaModel'),
    cancelTransfer: send('cancelTransfer'),
    deleteModel: send('deleteModel'),
    listLocalModels: send('listLocalModels'),
    setTier: send('setTier'),
    readFile: send('readFile'),
    listFolder: send('listFolder'),
    readBlob: send('readBlob'),
    readEvents: send('readEvents'),
    listMissions: send('listMissions'),
    waitForMission: send('waitForMission'),
    listTools: send('listTools'),
    listModels: send('listModels'),
    warmUp: send('warmUp'),
    forkMission: send('forkMission'),
    listRelatives: send('listRelatives'),
    previewOutcome: send('previewOutcome'),
    applyOutcome: send('applyOutcome'),
    searchMissions: send('searchMissions'),
    listExport: send('listExport'),
    exportMission: send('exportMission'),
    importMission: send('importMission'),
    visitMission: send('visitMission'),
    describeImport: send('describeImport'),
    describeRerun: send('describeRerun'),
    rerunMission: send('rerunMission'),
    approveEditedPlan: send('approveEditedPlan'),
    pauseMission: send('pauseMission'),
    resumeMission: send('resumeMission'),
    sendNote: send('sendNote'),
    retryStep: send('retryStep'),
    skipStep: send('skipStep'),
    checkRecord: send('checkRecord'),
    checkCall: send('checkCall'),
    stopCheck: send('stopCheck'),
    checkClaims: send('checkClaims'),
  };
}
