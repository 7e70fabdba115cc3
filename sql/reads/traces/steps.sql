-- An execution's latest steps, errors and retries, in the order in which they began. What has no result yet is
-- among them, and open, but for the first wait.
select step, kind, started_at, finished_at, event_id, text, is_open, effect_key, child from (
    select step, kind, started_at, finished_at, case kind when 'emit' then (result #>> '{}')::uuid else event_id end as event_id,
           case kind when 'loop' then result ->> 'round' when 'wait' then (select name from signalbox.event_log where id = event_id)
                     when 'emit' then (select name from signalbox.event_log where id = (result #>> '{}')::uuid)
                     when 'call' then concat_ws(', ', result ->> 'status', 'reply ' || (result ->> 'code'), result ->> 'error')
                                      || coalesce(': ' || left(result ->> 'reply', 400), '')
                     when 'invoke' then coalesce(result ->> 'error', left(result ->> 'result', 200), nullif(result ->> 'status', 'completed'))
                     else left(result::text, 200) end as text,
           case kind when 'loop' then result -> 'done' is distinct from 'true' when 'call' then result ->> 'error' is not null
                     when 'invoke' then result ->> 'error' is not null else false end as is_open,
           case kind when 'call' then result ->> 'effect_key' end as effect_key, case kind when 'invoke' then (result ->> 'id')::uuid end as child,
           seq
    from signalbox.execution_steps where execution_id = :id::uuid
    union all
    select step, 'open_call', created_at, coalesce(settled_at, created_at), null, status, true, effect_key, null, null from signalbox.ledger_rows
    where id = any (array(select effect_id from signalbox.calls where execution_id = :id and signalbox.step_result(:id, step) is null))
    union all
    select c.step, 'open_child', x.created_at, coalesce(x.finished_at, x.created_at), null, x.task || ' is ' || x.state, true, null, x.id, null
    from signalbox.children c, lateral (select * from signalbox.executions where id = c.child_id offset 0) x
    where c.parent_id = :id and signalbox.step_result(:id, c.step) is null
    union all
    select step, 'open_sleep', began_at, due_at, null, null, true, null, null, null from signalbox.open_steps where execution_id = :id and kind = 'sleep'
    union all
    (select step, 'open_wait', created_at, created_at, null, event_name, true, null, null, null
     from signalbox.event_subscriptions where execution_id = :id and not cancels and branch = 0 order by id + 0 offset 1)
    union all
    select step, 'error', failed_at, failed_at, null, error, false, null, null, null
    from signalbox.execution_errors where execution_id = :id
    union all
    select retried_by, case when is_move then 'live_move' when moved then 'move' else 'retry' end, retried_at, retried_at, null,
           concat_ws('. ', 'From the step ' || from_step, note), false, null, null, null
    from signalbox.execution_retries where execution_id = :id
    order by started_at desc, seq desc limit 200) latest
order by started_at, seq, kind <> 'loop', length(step), finished_at
