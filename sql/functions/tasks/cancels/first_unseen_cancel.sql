-- When the first event was emitted that has a name of this cancel_on and may be yet to be dispatched. Null if there is none.
create or replace function signalbox.first_unseen_cancel(p_cancel_on jsonb) returns timestamptz
language plpgsql stable as $$
declare
    v_horizon timestamptz := signalbox.dispatch_horizon();
begin
    return (select min((select emitted_at from signalbox.event_log
                        where (name, emitted_at) >= (c ->> 'event', v_horizon) and name <= c ->> 'event' order by name, emitted_at limit 1))
            from jsonb_array_elements(p_cancel_on) c where v_horizon is not null);
end
$$;
