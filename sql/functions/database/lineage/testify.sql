-- A worker says what it has seen committed in the era p_era: the beat p_beat, and since then a claim of an effect. WAL
-- is replayed in order, so if those are here, all that the worker did before is too.
-- Returns the present era, and either the next beat or why nothing is sent. With neither, the worker is to ask again.
create or replace function signalbox.testify(p_worker text, p_era uuid, p_beat bigint, p_effect_id bigint, p_token bigint,
                                             out era uuid, out beat bigint, out hold_reason text)
language plpgsql volatile set lock_timeout = '1s' as $$
#variable_conflict use_column
declare
    v_now     timestamptz := signalbox.now();
    v_lineage signalbox.lineage;
    v_place   record;
begin
    perform signalbox.require_durable_commit();
    select * into v_lineage from signalbox.lineage for update;
    era := v_lineage.era;
    if v_lineage.era is distinct from p_era or v_lineage.run is null then
        return;
    end if;

    if p_beat > v_lineage.beat
       or p_effect_id is not null and not signalbox.may_send()
          and not exists (select from signalbox.effect_states where effect_id = p_effect_id and token >= p_token) then
        update signalbox.lineage
        set objection = coalesce(objection, format('this database lacks commits that the worker %s has seen', p_worker)),
            held_since = coalesce(held_since, v_now);
    elsif not signalbox.may_send() and v_lineage.objection is null then
        v_place := signalbox.present_place();
        if v_place.storage = v_lineage.storage and v_place.server = v_lineage.server and (p_beat > 0 or not v_place.is_from_base_backup) then
            perform signalbox.take_as_own();
        elsif v_place.storage = v_lineage.storage then
            perform signalbox.vouch_for_failover(p_worker);
        end if;
    end if;

    hold_reason := signalbox.hold_reason();
    update signalbox.lineage l
    set beat = l.beat + 1, beat_at = v_now, was_synchronous = current_setting('synchronous_standby_names') <> ''
    where signalbox.may_send()
    returning l.beat into testify.beat;
end
$$;
