-- Takes about p_limit of the oldest events, or of those named p_name, off the internal queue and fans them out.
-- Returns how many. If the batch fails, each event is tried by itself and only those that fail again are set aside.
create or replace function signalbox.dispatch_events(p_limit integer default 1000, p_name text default null) returns integer
language plpgsql volatile as $$
declare
    v_ids   uuid[];
    v_id    uuid;
    v_error text;
begin
    perform signalbox.lock_matcher();
    if (select paused from signalbox.queues where name = 'internal') then
        return 0;
    end if;
    v_ids := case when p_name is null then signalbox.take_events(p_limit) else signalbox.take_named_events(p_name, p_limit) end;
    if cardinality(v_ids) > 0 and signalbox.try_fan_out(v_ids) is not null then
        foreach v_id in array v_ids loop
            v_error := signalbox.try_fan_out(array[v_id]);
            if v_error is not null then
                insert into signalbox.dispatch_failures (event_id, error, failed_at) values (v_id, v_error, signalbox.now());
            end if;
        end loop;
    end if;
    perform signalbox.note_mistyped_events(v_ids);
    if cardinality(v_ids) > 0 and signalbox.is_tracing() then
        insert into signalbox.span_queue (queued_at, kind, ids) values (signalbox.now(), 'dispatch', v_ids);
    end if;
    return cardinality(v_ids);
end
$$;
