-- queue_routed for a batch that has resolutions, each at its place among the events: what fires after it is a new alert.
create or replace function signalbox.route_and_resolve(p_wanted signalbox.wanted_effect[], p_resolutions signalbox.resolution[]) returns void
language plpgsql volatile as $$
declare
    v_places bigint[] := array(select seq from unnest(p_wanted));
    v_done   integer := 0;
    v_run    record;
begin
    -- Those with no routed event between them go together. A resolution comes before what other routes make of its event.
    for v_run in
        select width_bucket(seq - 1, v_places) as before, array_agg(r order by seq) as resolutions from unnest(p_resolutions) r group by 1 order by 1
    loop
        if v_run.before > v_done then
            perform signalbox.queue_routed(p_wanted[v_done + 1 : v_run.before], false);
            v_done := v_run.before;
        end if;
        perform signalbox.resolve_alerts(v_run.resolutions);
    end loop;
    perform signalbox.queue_routed(p_wanted[v_done + 1 :], false) where v_done < cardinality(p_wanted);
end
$$;
