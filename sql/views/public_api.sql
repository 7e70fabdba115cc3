-- The functions and views that programs may rely on, and the least role that may use each. grant_roles goes by
-- this list, and docs/sql-reference.md describes it. Everything else in the schema may change with any release.
create or replace view signalbox.public_api as
select kind, unnest(names) as name, role
from (values
    ('function', 'emitter', array['emit_event', 'emit_events', 'event_schema', 'schema_version']),
    ('view', 'reader', array[
        'events', 'dedupe_hits', 'effects', 'attempts', 'executions', 'waits', 'queue_status', 'channel_status',
        'troubles', 'problems', 'decisions', 'mutes', 'quarantine', 'schedules', 'revisions', 'open_work', 'public_api']),
    ('function', 'reader', array[
        'build_effect_key', 'delivery_id', 'list_ambiguous', 'get_effect_metrics', 'plan_replay', 'near_misses', 'lock_holders',
        'findings', 'verdict', 'events_about']),
    ('function', 'operator', array[
        'resolve', 'resolve_effects', 'retry_failed_effects', 'discard_effects', 'pause_channel', 'resume_channel',
        'send_test_message', 'reclaim_leases', 'mark_inbox_read', 'adopt_database', 'doubt_pending_effects',
        'reconcile_effects', 'redeliver_effects', 'reopen_effects', 'acknowledge_problems',
        'mute_channel', 'unmute_channel', 'admit_quarantined', 'discard_quarantined', 'set_schedule_paused', 'run_schedule',
        'invoke_task', 'retry_executions', 'cancel_executions', 'resume_wait', 'time_out_waits', 'set_queue_paused', 'remove_task',
        'replay_events', 'retry_dispatch', 'discard_dispatch', 'start_maintenance', 'continue_maintenance', 'apply_definitions',
        'rollback_definitions', 'move_executions', 'set_schedule', 'remove_schedule', 'erase_about', 'erase_field']),
    ('function', 'owner', array[
        'claim_effect', 'mark_sending', 'commit_effect', 'mark_ambiguous', 'reclaim_expired_leases',
        'record_duplicate_suppression', 'grant_roles'])
) listed(kind, role, names);
