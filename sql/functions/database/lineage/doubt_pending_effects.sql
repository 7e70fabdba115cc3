-- Operator: the last step of adopting a restored database by hand. Refuses unless every channel is paused and the queues
-- have caught up. Returns how many effects became ambiguous.
create or replace function signalbox.doubt_pending_effects(p_note text, p_by text default null) returns bigint
language plpgsql volatile security definer set search_path = pg_catalog, pg_temp as $$
declare
    v_running text;
    v_count   bigint;
begin
    select string_agg(c.name, ', ' order by c.name) into v_running
    from signalbox.channels c join signalbox.channel_states s on s.channel_id = c.id
    where not c.removed and s.paused_by is null;
    if v_running is not null then
        raise 'pause every channel first; not paused by an operator: %', v_running using errcode = 'SB409';
    end if;
    -- Younger work has come in since the restore.
    if exists (select from signalbox.internal_queue where emitted_at < signalbox.now() - interval '10 seconds')
       or exists (select from signalbox.jobs where run_at < signalbox.now() - interval '10 seconds') then
        raise 'events or executions are still queued, and would send what may have been sent: resume any paused queue and let a worker drain them'
            using errcode = 'SB409';
    end if;

    v_count := signalbox.doubt_open_work();
    perform signalbox.audit(p_by, 'doubt_pending_effects', v_count || ' effects', p_note);
    return v_count;
end
$$;
