-- queue_effects for what routes want, with the alerts that these open and the fallbacks that they arm.
create or replace function signalbox.queue_routed(p_wanted signalbox.wanted_effect[], p_is_persons_word boolean) returns void
language plpgsql volatile as $$
declare
    v_has_alerts boolean := (select true from signalbox.alert_terms order by id limit 1) is true;
    v_ids        bigint[];
begin
    if v_has_alerts then
        p_wanted := signalbox.open_alerts(p_wanted);
    end if;
    v_ids := signalbox.queue_effects(p_wanted, p_is_persons_word);
    if v_has_alerts then
        perform signalbox.keep_muted_alerts(v_ids);
    end if;
    if (select true from signalbox.route_fallbacks order by route limit 1) then
        perform signalbox.arm_fallbacks(p_wanted, v_ids);
    end if;
end
$$;
