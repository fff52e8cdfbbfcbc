"""The kinds of job."""

# Each kind's function is imported only by workers, so the web process stays free of torch.
JOB_KINDS = {
    "store": "apps.recordings.work.store_upload",
    "signals": "apps.recordings.work.read_signals",
    "playback": "apps.recordings.work.prepare_playback",
    "recognition": "apps.analyses.recognition.recognize_case",
    "metrics": "apps.feedback.measuring.measure_case",
    "procedure": "apps.feedback.procedure_changes.update_cases",
    "steadiness": "apps.tremor.measuring.measure_case",
    "tremor_model": "apps.tremor.modelling.fit_case",
    "tremor_group": "apps.tremor.modelling.fit_group",
    "training": "apps.analyses.training.train_track",
    "online_training": "apps.analyses.training.train_track",
    "scan": "apps.video.scanning.scan_recording",
    "blanking": "apps.video.blanking.blank_recording",
    "summary": "apps.video.summarizing.summarize_case",
    "detector": "apps.video.training.train_procedure_detector",
    "video_training": "apps.analyses.video_training.train_track_from_video",
    "model_import": "apps.analyses.importing.import_model",
    "detector_import": "apps.analyses.importing.import_detector",
    "detections": "apps.tracking.detecting.read_detections",
    "people": "apps.tracking.detecting.find_people",
    "tracking": "apps.tracking.following.track_case",
    "mail": "apps.reviews.mail.mail_request",
    "link_mail": "maneuvra.link_mail.mail_link",
    "weights": "apps.analyses.weights.fetch",
}
# Ultralytics and OpenVINO are slow to import and start threads, so these kinds wait until a forked worker needs them.
LATE_JOB_KINDS = {"detector", "video_training", "model_import", "detector_import"}
