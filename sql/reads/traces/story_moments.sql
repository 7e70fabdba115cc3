-- What else happened to these events and executions, each with its time: up to 20 of a kind for each.
select kind, at, name, detail, event_id, execution_id from (
    select case when h.payload_differs then 'differing_repeat' else 'repeat' end, h.hit_at, h.name::text, null::text, h.event_id, null::uuid
    from unnest(:events::uuid[]) wanted, lateral (select * from signalbox.dedupe_hit_log where event_id = wanted limit 20) h
    union all
    select 'replay', r.replayed_at, (select name from signalbox.event_log where id = wanted), r.replayed_by, wanted, null
    from unnest(:events) wanted, lateral (select * from signalbox.replay_log where event_id = wanted limit 20) r
    union all
    select case when s.event_id is null then 'timeout' else 'resumption' end, s.finished_at, s.step,
           (select name from signalbox.event_log where id = s.event_id), s.event_id, wanted
    from unnest(:executions::uuid[]) wanted,
         lateral (select * from signalbox.execution_steps where execution_id = wanted and not archived and kind = 'wait' limit 20) s
    union all
    select 'retry', r.retried_at, r.retried_by, r.note, null, wanted
    from unnest(:executions) wanted, lateral (select * from signalbox.execution_retries where execution_id = wanted and not is_move limit 20) r
) moments(kind, at, name, detail, event_id, execution_id)
