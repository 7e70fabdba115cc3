-- Goes on through the events that were dispatched under another `about`, the newest first. Returns whether there were any.
-- It leaves out those that are still to be dispatched, so that it and the matcher never wait for each other.
create or replace function signalbox.index_stored_subjects(p_limit integer) returns boolean
language plpgsql volatile as $$
declare
    v_backlog signalbox.subject_backlog;
    v_slice   record;
begin
    select * into v_backlog from signalbox.subject_backlog order by event_name limit 1 for update skip locked;
    if not found then
        return false;
    end if;
    select count(*), array_agg(id) filter (where signalbox.is_dispatched(seq)) as ids,
           min(emitted_at) as at, (array_agg(seq order by emitted_at, seq))[1] as seq
    into v_slice
    from (select id, emitted_at, seq from signalbox.event_log
          where name = v_backlog.event_name and (emitted_at, seq) < (v_backlog.before_at, v_backlog.before_seq)
          order by emitted_at desc, seq desc limit p_limit) slice;

    delete from signalbox.event_subjects where event_id = any (v_slice.ids);
    perform signalbox.index_subjects(v_slice.ids);
    if v_slice.count < p_limit then
        delete from signalbox.subject_backlog where event_name = v_backlog.event_name;
    else
        update signalbox.subject_backlog set before_at = v_slice.at, before_seq = v_slice.seq where event_name = v_backlog.event_name;
    end if;
    return true;
end
$$;
