-- When the oldest event was emitted that is still to be dispatched. Null if there is none.
create or replace function signalbox.dispatch_horizon() returns timestamptz
language plpgsql stable as $$
begin
    return (select emitted_at from signalbox.internal_queue order by batch limit 1);
end
$$;
