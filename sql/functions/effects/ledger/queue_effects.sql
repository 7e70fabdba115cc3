-- The one way into the ledger. It applies mutes, throttles, digests, order and expiry, passes over keys that exist, and
-- returns the new effects' ids. No mute or throttle stands in the way of a person's word.
create or replace function signalbox.queue_effects(p_wanted signalbox.wanted_effect[], p_is_persons_word boolean default false)
returns bigint[]
language plpgsql volatile as $$
declare
    v_has_choices boolean;
    v_has_digests boolean;
    v_earliest    timestamptz;
    v_ids         bigint[];
begin
    select count(distinct effect_key collate "C") < count(*) or bool_or(noise ? 'throttle'), bool_or(noise ? 'digest'), min(emitted_at)
    into v_has_choices, v_has_digests, v_earliest from unnest(p_wanted);
    if not p_is_persons_word and exists (select from signalbox.channel_mutes where ends_at > least(v_earliest, signalbox.statement_time())) then
        p_wanted := signalbox.apply_mutes(p_wanted);
    end if;
    if v_has_choices then
        p_wanted := signalbox.choose_routes(p_wanted, p_is_persons_word);
    end if;

    v_ids := signalbox.store_effects(p_wanted);
    if v_has_digests then
        perform signalbox.gather_into_digests(p_wanted, v_ids);
    end if;
    v_ids := array_remove(v_ids, null);
    if (select true from signalbox.doubted_roots order by root_id limit 1) then
        perform signalbox.doubt_descendants(v_ids);
    end if;
    return v_ids;
end
$$;
