-- An execution's latest steps, errors and retries, in the order in which they began.
select * from (
    select step, kind, started_at, finished_at, event_id, left(result::text, 200) as text
    from signalbox.execution_steps where execution_id = :id::uuid
    union all
    select step, 'error', failed_at, failed_at, null, error
    from signalbox.execution_errors where execution_id = :id
    union all
    select retried_by, case when moved then 'move' else 'retry' end, retried_at, retried_at, null, note
    from signalbox.execution_retries where execution_id = :id
    order by started_at desc limit 100) latest
order by started_at, finished_at
