-- Operator: pauses or resumes a queue. What is running finishes. Pausing "internal" stops dispatch.
create or replace function signalbox.set_queue_paused(p_queue text, p_paused boolean, p_by text default null, p_note text default null)
returns void
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
begin
    update signalbox.queues set paused = p_paused where name = p_queue;
    if not found then
        raise 'there is no queue "%"', left(p_queue, 80) using errcode = 'SB404';
    end if;
    perform signalbox.wake_workers(),
            signalbox.audit(p_by, case when p_paused then 'pause queue' else 'resume queue' end, p_queue, p_note);
end
$$;
