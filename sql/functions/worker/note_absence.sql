-- For a worker that begins or is back: logs its own silence, and the time in which there was no worker to log that there was none.
create or replace function signalbox.note_absence(p_id text) returns void
language plpgsql volatile as $$
declare
    v_now  timestamptz := signalbox.now();
    v_last signalbox.workers;
begin
    insert into signalbox.finding_log (began_at, ended_at, level, kind, subject, message)
    select seen_at, v_now, 'attention', 'worker_silent', id, format('the worker %s gave no sign of life', id)
    from signalbox.workers where id = p_id;

    select * into v_last from signalbox.workers order by seen_at desc limit 1;
    if v_last.seen_at < v_now - interval '30 seconds' then
        insert into signalbox.finding_log (began_at, ended_at, count, level, kind, message)
        select greatest(v_last.seen_at, case when v_last.stopped_at is not null then since end), v_now, count, level, kind, message
        from signalbox.worker_findings(array(select signalbox.all_work()))
        where v_last.stopped_at is null or since < v_now - interval '30 seconds';
    end if;
end
$$;
